"""Saying no to a player. A refusal changes nothing."""

from datetime import datetime


class RefusalError(Exception):
    """The message is plain text for the player. `{when}` in it stands for the moment `when`."""

    def __init__(self, message: str, when: datetime | None = None) -> None:
        super().__init__(message)
        self.when = when


class NoGameError(RefusalError):
    """There is no game to act on, so the way forward is a new one."""


class NotYoursError(NoGameError):
    def __init__(self, key: str) -> None:
        super().__init__("This is someone else's game.")
        self.key = key


class TooManyGamesError(RefusalError):
    """The player must finish or give up a game before starting another."""


class BusyError(RefusalError):
    """Too much is going on; the same request will work in a moment."""
