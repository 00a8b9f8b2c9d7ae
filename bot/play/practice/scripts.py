"""The guided games: for each game a small deal whose every move teaches one thing.

Saved lessons replay against their layout and steps, so a lesson that changes needs a new key.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rules import VARIANTS, Move
from rules.cards import read_cards
from rules.solver.deal import Deal


class Point(Enum):
    """What a step teaches."""

    PAIR = auto()
    COVERED_KING = auto()
    KING = auto()
    KING_LEAVES = auto()
    FREED = auto()
    COURT = auto()
    DRAWN_CARD = auto()
    NOTHING_YET = auto()
    TO_THE_WASTE = auto()
    NEXT_TURNS_UP = auto()
    LAST_FROM_WASTE = auto()
    DEAL_TO_WASTES = auto()
    WASTE_TOP = auto()
    ANOTHER_PAIR = auto()
    REDEAL = auto()
    SECOND_PASS = auto()
    LAST_OF_PYRAMID = auto()
    LAST_OF_ALL = auto()


class Step(NamedTuple):
    move: Move
    point: Point


class Script(NamedTuple):
    teaches: str
    deal: Deal
    steps: tuple[Step, ...]


def _script(teaches: str, cards: str, steps: str, key: str = "") -> Script:
    """`steps` are pairs of words: a move, and the name of its point."""
    variant, words = replace(VARIANTS[teaches], key=key or f"lesson-{teaches}", rows=4), steps.split()
    read = (Step(Move.parse(move), Point[name]) for move, name in zip(words[::2], words[1::2], strict=True))
    return Script(teaches, Deal(variant, read_cards(cards)), tuple(read))


_PYRAMID = "3s Jd 5c Qs 9c Ah 6h 7s Kc 4d"
_OPENING = "p6+p7 PAIR  p8 COVERED_KING  p4+p9 FREED  p3+p5 COURT"
_TO_THE_REDEAL = "draw NOTHING_YET  p1+s TO_THE_WASTE  p2+s NEXT_TURNS_UP  redeal REDEAL"
_THREE_PASSES = (
    f"{_PYRAMID} 9s Td 4h 2c 8h",
    f"{_OPENING}  draw DRAWN_CARD  draw NOTHING_YET  {_TO_THE_REDEAL}"
    "  draw SECOND_PASS  p0+s ANOTHER_PAIR  s+w0 LAST_OF_ALL",
)
_THREE_WASTES = "3s Jd 5c Kc 9c 4d 6h 7s Qs Ah 9s 8h 2c 4h Td"
_FROM_THE_WASTES = (
    "p4+p5 FREED  draw DEAL_TO_WASTES  p2+w1 WASTE_TOP  p1+w2 ANOTHER_PAIR  draw NOTHING_YET"
    "  p0+w1 ANOTHER_PAIR  redeal REDEAL  draw SECOND_PASS  w0+w1 LAST_OF_ALL"
)

SCRIPTS = {
    script.teaches: script
    for script in (
        _script(
            "pyramid",
            f"{_PYRAMID} Td 2c 8h",
            f"{_OPENING}  draw DRAWN_CARD  p1+s TO_THE_WASTE  p2+s NEXT_TURNS_UP  p0+w0 LAST_FROM_WASTE",
            key="lesson",
        ),
        _script("anubis", _THREE_WASTES, f"p6+p7 PAIR  p8+p9 KING_LEAVES  {_FROM_THE_WASTES}"),
        _script("apophis", _THREE_WASTES, f"p6+p7 PAIR  p3 KING  p8+p9 COURT  {_FROM_THE_WASTES}"),
        _script("par-pyramid", *_THREE_PASSES),
        _script("double-pyramid", *_THREE_PASSES),
        _script(
            "relaxed",
            f"{_PYRAMID} Td 4h 2c 8h",
            f"{_OPENING}  draw DRAWN_CARD  {_TO_THE_REDEAL}  p0+s LAST_OF_PYRAMID",
        ),
    )
}
