"""What the operator sets, read from the environment and `.env`."""

import re
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

__all__ = ["Settings"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite+aiosqlite:///data/pyramid.db", repr=False)
    daily_secret: SecretStr | None = None
    daily_timezone: ZoneInfo = ZoneInfo("UTC")
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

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
