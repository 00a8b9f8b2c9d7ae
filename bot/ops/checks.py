"""What `init` looks at on this host. Nothing here changes anything."""

import asyncio
import shutil
from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from babel.dates import format_timedelta

from bot.errors import DatabaseError
from bot.settings import Settings, warnings_about
from bot.storage.engine.backup_folder import room_for_a_backup
from bot.storage.engine.database import Database
from bot.storage.engine.examine import examine, nearest_existing
from bot.storage.engine.urls import location

# With less, a busy hour could fill the disk, and moves would fail.
_LEAST_BYTES = 10_000_000
_CLOCK_SECONDS = 60


class Severity(StrEnum):
    OK = "OK"
    WARNING = "Warning"
    """The bot works all the same."""
    PROBLEM = "Problem"


class Finding(NamedTuple):
    severity: Severity
    words: str


def check_settings(settings: Settings) -> list[Finding]:
    return [Finding(Severity.WARNING, warning) for warning in warnings_about(settings)] or [
        Finding(Severity.OK, f"The settings are valid. Days end at midnight, {settings.daily_timezone} time.")
    ]


def check_storage(settings: Settings) -> Iterator[Finding]:
    try:
        database = Database(settings.database_url)
    except DatabaseError as error:
        yield Finding(Severity.PROBLEM, str(error))
        return
    yield asyncio.run(_check_database(database))
    if database.is_sqlite:
        yield _check_disk(database.path)


def check_clock(seconds_ahead: float) -> Finding:
    if abs(seconds_ahead) < _CLOCK_SECONDS:
        return Finding(Severity.OK, "This host's clock agrees with Discord's.")
    gap = format_timedelta(timedelta(seconds=abs(seconds_ahead)), threshold=2, locale="en")
    return Finding(
        Severity.WARNING,
        f"This host's clock is {gap} {'ahead of' if seconds_ahead > 0 else 'behind'} Discord's. "
        "Games keep Discord's time, but the times in the log will be wrong.",
    )


async def _check_database(database: Database) -> Finding:
    try:
        has_tables = await examine(database)
    except DatabaseError as error:
        return Finding(Severity.PROBLEM, str(error))
    finally:
        await database.close()
    verb = "The bot can use" if has_tables else "The first start will set up"
    return Finding(Severity.OK, f"{verb} {location(database.url)}.")


def _check_disk(file: Path) -> Finding:
    try:
        free = shutil.disk_usage(nearest_existing(file)).free
        wanted = room_for_a_backup(file)
    except OSError as error:
        return Finding(Severity.WARNING, f"Cannot tell how full the disk is: {error.strerror}.")
    words = f"The disk has {free // 10**6:,} MB free."
    if free < _LEAST_BYTES:
        return Finding(Severity.PROBLEM, f"{words} Make room, or moves cannot be saved.")
    if free < wanted:
        return Finding(Severity.WARNING, f"{words} Backups and upgrades need {wanted / 1e6:,.0f} MB.")
    return Finding(Severity.OK, words)
