"""Places and moves, with the notation that is stored and so never changes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple


class NotationError(ValueError):
    """The text is no move or place at all. (A move that the rules forbid is an `IllegalMoveError`.)"""


class Place(NamedTuple):
    """Where a card lies: in the pyramid (`p`), drawn (`s`) or on a waste (`w`). Sorts in notation order."""

    zone: str
    number: int = 0

    def __str__(self) -> str:
        return "s" if self.zone == "s" else f"{self.zone}{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Place":
        if not re.fullmatch("p[0-9]{1,2}|s|w[0-9]", text):
            raise NotationError(f"{text[:20]!r} is not a place")
        return cls(text[0], int(text[1:] or 0))


DRAWN = Place("s")


@dataclass(frozen=True, slots=True)
class Move:
    """A draw, a redeal, or the removal of a King or a pair. `str(move)` is its notation."""

    kind: Literal["draw", "redeal", "remove"]
    places: tuple[Place, ...] = ()

    def __str__(self) -> str:
        return "+".join(map(str, self.places)) or self.kind

    @classmethod
    def remove(cls, *places: Place) -> "Move":
        return cls("remove", tuple(sorted(places)))

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "Move":
        """Read the notation, a pair in either order, or raise `NotationError` (a `ValueError`)."""
        words = [word.strip() for word in text.lower().split("+")]
        if words in (["draw"], ["redeal"]):
            return DRAW if words == ["draw"] else REDEAL
        places = {Place.parse(word) for word in words}
        if len(places) != len(words) or len(places) > 2:
            raise NotationError("a move takes one card or two different cards")
        return Move.remove(*places)


DRAW = Move("draw")
REDEAL = Move("redeal")

Line = tuple[Move, ...]


def write_moves(moves: Iterable[Move]) -> str:
    """Return moves in the stored notation."""
    return " ".join(map(str, moves))


def read_moves(notation: str) -> Line:
    """Undo `write_moves`."""
    return tuple(map(Move.parse, notation.split()))
