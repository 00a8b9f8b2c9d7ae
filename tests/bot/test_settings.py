from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.settings import Settings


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
