"""Each released schema has a dump in `released/`. A new schema adds one; the old ones never change."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, select, text

from bot.app import create_services
from bot.play.people.standings import Period
from bot.settings import Settings
from bot.storage.database import Database, DatabaseError, parse_url
from bot.storage.store import Store
from bot.storage.tables import metadata

RELEASED = sorted((Path(__file__).parent / "released").glob("*.sql"))


async def test_the_migrations_build_the_tables_that_the_queries_use(store):
    async with store.database.transaction() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )


async def test_the_present_schema_has_a_dump(store):
    assert await store.database.column(text("SELECT version_num FROM alembic_version")) == [RELEASED[-1].stem]


async def test_a_database_from_a_newer_release_is_refused(store, database_url):
    await store.database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    again = Store(database_url)
    with pytest.raises(DatabaseError, match="newer release"):
        await again.database.open()
    await again.database.close()
    assert await store.database.column(text("SELECT version_num FROM alembic_version")) == ["9999"]


@pytest.fixture
async def contested(sqlite_url):
    """A new database, and another process's connection that locks it as soon as it is migrated."""
    database = Database(sqlite_url)
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        event.listen(database._reader.sync_engine, "connect", lambda *_: other.execute("BEGIN IMMEDIATE"))
        yield database, other
    await database.close()


async def test_a_first_start_waits_for_another_process_to_migrate(contested):
    database, other = contested
    loop = asyncio.get_running_loop()
    event.listen(database._reader.sync_engine, "connect", lambda *_: loop.call_later(0.2, other.rollback))
    await database.open()
    assert await database.column(text("PRAGMA journal_mode")) == ["wal"]


async def test_a_first_start_gives_up_on_a_lock_that_stays(contested, monkeypatch):
    monkeypatch.setattr("bot.storage.database.PATIENCE_SECONDS", 0.1)
    with pytest.raises(DatabaseError, match="locked"):
        await contested[0].open()


@pytest.mark.parametrize("dump", RELEASED, ids=lambda path: path.stem)
async def test_a_released_database_opens_whole(dump, sqlite_url):
    with closing(sqlite3.connect(parse_url(sqlite_url).database)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        before = {name: len(connection.execute(f"SELECT * FROM {name}").fetchall()) for name in tables}
    assert all(before.values())
    services = create_services(
        Settings(database_url=sqlite_url), lambda: datetime(2026, 1, 1, 12, tzinfo=UTC)
    )
    await services.open()
    try:
        for name, table in metadata.tables.items():
            assert len(await services.store.database.rows(select(table))) == before.get(name, 0)
        for row in json.loads(await services.players.export(1))["games"]:
            game = await services.games.load(row["id"], 1)
            assert game.position.outcome == ("playing" if game.status == "gave-up" else game.status)
        (first,) = await services.standings.table(10, "pyramid", Period.TODAY, await services.days.calendar())
        assert (first.total.name, first.total.points) == ("Zoë 🐪", 43)
        assert (await services.dailies.ranked_game(1, "pyramid", date(2026, 1, 1))).status == "won"
        assert (await services.players.preferences(1)).theme == "papyrus"
        assert (await services.servers.get(10)).channel_id == 11
        game = await services.games.latest(1)
        assert (await services.games.move(game, game.position.legal_moves()[-1])).moves == "draw draw"
    finally:
        await services.store.database.close()


@pytest.mark.parametrize(
    ("typed", "used"),
    [
        ("sqlite:///games.db", "sqlite+aiosqlite:///games.db"),
        ("postgres://bot@db/games?sslmode=require", "postgresql+asyncpg://bot@db/games?ssl=require"),
    ],
)
def test_a_url_is_read_as_providers_write_it(typed, used):
    assert str(parse_url(typed)) == used
