"""What the operator sets, read from the environment and `.env`."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.env_file import Assignment, near_misses, read_entries

__all__ = ["Settings"]

_ENV_FILE = ".env"
_QUOTED = re.compile(r"""\s*["'“‘](.*)["'”’]\s*""", re.DOTALL)
# Names that people use for their local time, but that stand for its winter half.
_CITIES = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite+aiosqlite:///data/pyramid.db", repr=False)
    # More would not fit the 30 days after which the privacy policy has every backup deleted.
    backups_kept: int = Field(default=7, ge=0, le=28)
    daily_secret: SecretStr | None = None
    daily_timezone: ZoneInfo = ZoneInfo("UTC")
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        dotenv = sources["dotenv_settings"]
        for name, entry in _entries(dotenv.env_file).items():
            if _stays_as_typed(name, entry):
                dotenv.env_vars = {**dotenv.env_vars, name.lower(): entry.value}
        return super().settings_customise_sources(settings_cls, **sources)

    @model_validator(mode="before")
    @classmethod
    def _unquote(cls, values: dict[str, Any]) -> dict[str, Any]:
        """`docker --env-file` passes quotes on. A secret keeps them, since any change makes other dailies."""
        plain = dict(values)
        for name, value in values.items():
            if name != "daily_secret" and isinstance(value, str) and (quoted := _QUOTED.fullmatch(value)):
                plain[name] = quoted[1]
                if not quoted[1]:
                    del plain[name]
        return plain

    @field_validator("discord_token", mode="before")
    @classmethod
    def _drop_header_prefix(cls, value: object) -> object:
        return re.sub(r"(?i)^\s*bot\s+", "", value) if isinstance(value, str) else value

    @field_validator("daily_timezone", mode="before")
    @classmethod
    def _find_zone(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        zones = {name.lower(): name for name in available_timezones()}
        if (name := value.strip().lower().replace(" ", "_")) not in zones:
            raise ValueError(f"{value!r} is not a time zone name such as UTC or Europe/Berlin")
        return zones[name]

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, value: object) -> object:
        return re.findall(r"[^\s,\[\]]+", value) or None if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shard_ids(self) -> Self:
        shards = self.shards
        if len(set(shards)) != len(shards) or not set(shards) <= set(range(self.shard_count)):
            raise ValueError(f"SHARD_IDS must be different numbers below SHARD_COUNT ({self.shard_count})")
        return self

    @property
    def shards(self) -> list[int]:
        """The shards this process runs."""
        return sorted(self.shard_ids or range(self.shard_count))


def _entries(file: object) -> dict[str, Assignment]:
    return read_entries(Path(file)) if isinstance(file, str | Path) and Path(file).is_file() else {}


def _stays_as_typed(name: str, entry: Assignment) -> bool:
    """A password may hold `${w}`. Anywhere else a `${NAME}` that is not set stands for nothing.

    Keeping it there would give a running installation other dailies, or another SQLite file.
    """
    return name == "DATABASE_URL" and entry.value.lstrip(" “‘").startswith("postgres")


def warnings_about(settings: Settings) -> list[str]:
    """Say what is valid, but probably not what the operator meant."""
    return list(filter(None, [*typing_warnings(), time_zone_warning(settings.daily_timezone)]))


def typing_warnings() -> list[str]:
    """Say what in `.env` or the environment is probably not read as it was meant."""
    names, entries = [name.upper() for name in Settings.model_fields], _entries(_ENV_FILE)
    return [
        f"{typed} is not a setting, and is ignored. Did you mean {meant}?"
        for typed, meant in near_misses(names, entries).items()
    ] + [
        f"{name}, on line {entry.line} of {_ENV_FILE}, has a ${{NAME}} that is not set and is left out."
        for name, entry in entries.items()
        if name in names and entry.has_unset_name and not _stays_as_typed(name, entry)
    ]


def time_zone_warning(zone: ZoneInfo) -> str | None:
    """Say so if a zone is a fixed offset that its operator may take for local time."""
    if zone.key not in _CITIES:
        return None
    return (
        f"DAILY_TIMEZONE={zone.key} is UTC{datetime.now(zone):%z} all year and ignores summer time. "
        f"To follow local clocks, name a city, such as {_CITIES[zone.key]}."
    )
