"""How hard a deal is: how often a seeded player who cannot see the stock wins it."""

from dataclasses import dataclass
from enum import StrEnum

from rules.moves import Line
from rules.position import Position
from rules.variants import Variant

GRADER_VERSION = 2
"""Stored beside a par. It rises with every change to the Sphinx or the grading that can move one."""
GAMES = 200


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# Wins in `GAMES` games: 25% to 80%, from 8%, from 1%. Dailies rest on the bands, like the shuffle.
_BANDS = {Difficulty.EASY: range(50, 161), Difficulty.MEDIUM: range(16, 50), Difficulty.HARD: range(2, 16)}
_BANDS_BY_KEY = {
    # The player all but never wins a quarter of its games of Double Pyramid.
    "double-pyramid": {
        Difficulty.EASY: range(11, 161),
        Difficulty.MEDIUM: range(5, 11),
        Difficulty.HARD: range(2, 5),
    }
}


@dataclass(frozen=True, slots=True)
class Grade:
    wins: int
    games: int
    line: Line
    """The player's shortest win, whose length is par; empty if it never won."""


def grade(position: Position, games: int = GAMES) -> Grade:
    """Let the player try `position`. The result is the same on every machine."""
    from rules.solver.kernels.playouts import play_blind

    wins, line = play_blind(position, games)
    return Grade(wins, games, line)


def band_of(variant: Variant, difficulty: Difficulty) -> range:
    """Return the numbers of wins in `GAMES` games that make a deal this difficult."""
    return _BANDS_BY_KEY.get(variant.key, _BANDS)[difficulty]


def difficulty_of(variant: Variant, grade: Grade) -> Difficulty | None:
    """Return None for a deal won too seldom to be fair or too often to be a game."""
    wins = grade.wins * GAMES // grade.games
    return next((difficulty for difficulty in Difficulty if wins in band_of(variant, difficulty)), None)
