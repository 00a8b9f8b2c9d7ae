"""Saying no to a player. A refusal changes nothing, and carries facts: `chat` finds the words."""

from enum import Enum, auto
from typing import Any


class Cause(Enum):
    """Why a request is refused.

    Each package lists its own causes in a subclass. A comment after a cause names the facts that its
    `RefusalError` carries.
    """


class Why(Cause):
    RESTARTING = auto()
    TOO_FAST = auto()
    BUSY = auto()
    SOLVER_BUSY = auto()
    SOLVER_AT_WORK = auto()

    GAME_GONE = auto()
    NOT_YOURS = auto()  # game_id
    NO_GAME = auto()
    LAST_GAME_OVER = auto()
    WHICH_GAME = auto()
    GAME_OVER = auto()
    UNFINISHED = auto()
    ILLEGAL_MOVE = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_WATCH = auto()
    NOTHING_TO_SHARE = auto()
    CANNOT_BE_WON = auto()
    NO_WIN_FOUND = auto()

    NO_SUCH_PLAYER = auto()
    SEVERAL_PLAYERS = auto()


class RefusalError(Exception):
    def __init__(self, cause: Cause, /, **facts: Any) -> None:
        super().__init__(cause)
        self.cause = cause
        self.facts = facts


class BusyError(RefusalError):
    """Too much is going on; the same request will work in a moment."""
