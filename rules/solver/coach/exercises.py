"""Small endings of Pyramid, each with one move that wins, whatever the order of the face-down cards."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rules.cards import read_cards
from rules.moves import Move
from rules.position import Position
from rules.variants import PYRAMID


class Idea(Enum):
    FREE_A_CARD = auto()
    PYRAMID_FIRST = auto()
    LOOK_UNDERNEATH = auto()
    LEAVE_A_PAIR = auto()
    WASTE_FIRST = auto()


class Exercise(NamedTuple):
    idea: Idea
    position: Position
    right: Move


def _exercise(idea: Idea, pyramid: str, stock: str, waste: str, right: str) -> Exercise:
    position = Position(
        replace(PYRAMID, rows=3), read_cards(pyramid), read_cards(stock), (read_cards(waste),)
    )
    return Exercise(idea, position, Move.parse(right))


EXERCISES = (
    _exercise(Idea.FREE_A_CARD, "4c Td 9s 2c Jh Js", "9d 4h 2d", "3c", "p3+p4"),
    _exercise(Idea.PYRAMID_FIRST, "4s Jd 2c 9h Qc 2h", "9c Ad Js", "4d", "p3+w0"),
    _exercise(Idea.LOOK_UNDERNEATH, "2d 2s 5c 8h Tc 8s", "Jd 3h Jc", "5h", "p5+w0"),
    _exercise(Idea.LEAVE_A_PAIR, "7h 6c 6d Qs Qh 7c", "6s Ac Ad 7d", "", "draw"),
    _exercise(Idea.WASTE_FIRST, "Qd 8c 8h 5s 4d 8s", "Ac 9h 5c", "5d", "p5+w0"),
)
