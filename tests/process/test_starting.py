"""A start that cannot succeed ends with one line that says why."""

import contextlib
import os
import socket
import sqlite3

import pytest

from bot.storage.engine.database import Database
from tests.loopback.payloads import TOKEN


async def refusal(site, **settings):
    code, errors = await site.finish("run", **settings)
    assert code == 1
    (line,) = errors.splitlines()
    assert line.startswith("pyramid-bot: ")
    assert TOKEN not in line
    return line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"discord_token": ""}, "DISCORD_TOKEN is not set"),
        ({"discord_token": f"{TOKEN}x"}, "Discord refused DISCORD_TOKEN"),
        ({"discord_token": f"{TOKEN}\n{TOKEN}"}, "DISCORD_TOKEN"),
        ({"shard_count": "many"}, "SHARD_COUNT"),
        ({"shard_count": 2, "shard_ids": "1,2"}, "SHARD_IDS"),
        ({"daily_timezone": "Egypt/Giza"}, "DAILY_TIMEZONE"),
        ({"database_url": "games.db"}, "DATABASE_URL"),
        ({"database_url": "sqlite://"}, "DATABASE_URL"),
        ({"database_url": "sqlite:///:memory:"}, "DATABASE_URL"),
        ({"database_url": f"postgresql://127.0.0.1/games?password=a@{TOKEN}"}, "DATABASE_URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_setting(site, discord, settings, cause):
    assert cause in await refusal(site, **settings)
    assert not discord.gateway.identified_at


async def test_a_database_that_cannot_be_made(site, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    assert "Cannot use the database" in await refusal(site, database_url="sqlite:///data/games.db")


async def test_a_database_that_can_be_read_but_not_written(site):
    await migrate(site)
    site.file.chmod(0o444)
    # Root ignores permissions, but not SQLite's own read-only mode.
    url = f"sqlite:///file:{site.file}?mode=ro&uri=true" if os.geteuid() == 0 else site.url
    assert "readonly database" in await refusal(site, database_url=url)


async def test_a_database_from_a_newer_release_is_left_untouched(site):
    await migrate(site)
    with contextlib.closing(sqlite3.connect(site.file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = site.file.read_bytes()
    assert "newer release" in await refusal(site)
    assert site.file.read_bytes() == before


async def test_postgresql_refusing_the_password_or_an_option(postgres_site):
    site = postgres_site
    line = await refusal(site, database_url=site.url.replace("bot:", "bot:wrong-"))
    assert "password authentication failed" in line
    assert "wrong-" not in line
    assert "colour" in await refusal(site, database_url=f"{site.url}?colour=gold")


async def test_discord_or_postgresql_out_of_reach(site, discord):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.port = deaf.getsockname()[1]
        assert "Cannot start with Discord" in await refusal(site)
        url = f"postgresql://bot:{TOKEN}@127.0.0.1:{discord.port}/games"
        assert "Cannot use the database" in await refusal(site, database_url=url)


async def test_discord_asking_for_more_shards(site, discord):
    discord.gateway.refusal = 4011
    bot = await site.spawn("run")
    bot.expect_errors("Raise SHARD_COUNT")
    assert await bot.ended() == 1
    assert bot.log.splitlines()[-1].endswith("Raise SHARD_COUNT.")
    assert "Traceback" not in bot.log


async def test_a_metrics_port_that_is_taken(site, discord):
    assert "Change METRICS_PORT" in await refusal(site, metrics_port=discord.port)


async def migrate(site):
    database = Database(site.url)
    await database.open()
    await database.close()
