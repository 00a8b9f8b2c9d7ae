from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.cli import main
from bot.settings import Settings, time_zone_warning


def test_a_dotenv_file_is_read_as_windows_saves_it():
    lines = [
        '\ufeffDISCORD_TOKEN = "abc"',
        "DAILY_SECRET=",
        "DAILY_TIMEZONE=Europe/Berlin ",
        "SHARD_COUNT=4",
        "SHARD_IDS=3, 1",
    ]
    Path(".env").write_bytes("\r\n".join([*lines, "OTHER=1"]).encode())
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "abc"
    assert settings.daily_secret is None
    assert (settings.daily_timezone.key, settings.shards) == ("Europe/Berlin", [1, 3])


@pytest.mark.parametrize("typed", ["europe/berlin", " Europe/Berlin "])
def test_a_time_zone_is_read_in_any_case(typed):
    assert Settings(daily_timezone=typed).daily_timezone.key == "Europe/Berlin"


@pytest.mark.parametrize(
    "wrong", [{"shard_ids": "1"}, {"shard_count": 2, "shard_ids": "0,0"}, {"daily_timezone": "Mars"}]
)
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(ValidationError):
        Settings(**wrong)


def test_secrets_stay_out_of_the_repr():
    settings = Settings(
        discord_token="hush", daily_secret="hush", database_url="postgresql://bot:hush@db/games"
    )
    assert "hush" not in repr(settings)


@pytest.mark.parametrize("typed", ['"a.b"', "'a.b' ", "“a.b”", "Bot a.b", "bot  a.b", '"Bot a.b"'])
def test_a_token_is_read_through_quotes_and_its_header_prefix(typed, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    assert Settings().discord_token.get_secret_value() == "a.b"


def test_quotes_that_docker_passes_on_are_dropped_except_from_the_secret(monkeypatch):
    typed = {
        "DISCORD_TOKEN": "",
        "DATABASE_URL": "sqlite:///a.db",
        "DAILY_TIMEZONE": "Asia/Tokyo",
        "DAILY_SECRET": "hush",
        "SHARD_COUNT": "2",
        "SHARD_IDS": "1",
        "METRICS_PORT": "",
    }
    for name, value in typed.items():
        monkeypatch.setenv(name, f'"{value}"')
    settings = Settings()
    assert (settings.discord_token, settings.metrics_port) == (None, None)
    assert (settings.database_url, settings.daily_timezone.key) == ("sqlite:///a.db", "Asia/Tokyo")
    assert (settings.shards, settings.daily_secret.get_secret_value()) == ([1], '"hush"')


@pytest.mark.parametrize(
    ("typed", "words"),
    [("EST", "America/New_York"), ("mst", "America/Denver"), ("GMT", "London"), ("est", "UTC-0500")],
)
def test_a_zone_without_summer_time_works_and_gets_a_warning(typed, words):
    zone = Settings(daily_timezone=typed).daily_timezone
    assert zone.key.lower() == typed.lower()
    assert words in time_zone_warning(zone)


@pytest.mark.parametrize("typed", ["UTC", "Etc/GMT+5", "CET", "EST5EDT", "America/Phoenix", "Europe/Berlin"])
def test_a_zone_that_means_what_it_says_gets_none(typed):
    assert time_zone_warning(Settings(daily_timezone=typed).daily_timezone) is None


@pytest.mark.parametrize(
    ("start", "encoding"), [(b"A=1\r\n", "utf-16-le"), (b"A=1\n", "utf-16"), (b"", "utf-16")]
)
def test_a_dotenv_with_any_line_in_utf_16_is_refused(start, encoding, capsys):
    Path(".env").write_bytes(start + "SHARD_COUNT=2\r\n".encode(encoding))
    assert main(["health"]) == 1
    assert capsys.readouterr().err == "pyramid-bot: Save .env as UTF-8.\n"
