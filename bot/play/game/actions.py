"""How a game stands, and what a player may ask to do with it."""

from enum import Enum, StrEnum, auto


class Status(StrEnum):
    """The values of `Outcome`, and one more."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave-up"


class Action(Enum):
    MOVE = auto()
    GIVE_UP = auto()
    UNDO = auto()
    HINT = auto()
    RETRY = auto()
    REVIEW = auto()
    REVEAL = auto()
    """See the full review, the solution and the replays."""
    SEE_CODE = auto()
    SHARE = auto()
