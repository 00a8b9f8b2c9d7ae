"""How hard a deal is: how a panel of players who cannot see the stock get on with it. See docs/sphinx.md."""

from enum import StrEnum
from typing import NamedTuple

from rules.position import Position

GRADER_VERSION = 2
"""Stored beside a par. It rises with every change to the Sphinx or the grading that can move one."""
GAMES = 64


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Grade(NamedTuple):
    """Successes in `GAMES` games each."""

    beginner: int = 0
    """Wins of beginners who lean towards the pyramid."""
    thumbs: int = 0
    """Pyramids cleared by players with rules of thumb."""
    careless: int = 0
    """Wins of a player who takes any pair."""
    erratic: int = 0
    """Wins of the Sphinx's instinct, under so much noise that only a forgiving deal is won."""


_ALWAYS = Grade(GAMES, GAMES, GAMES, GAMES)


class Aim(NamedTuple):
    """What a deal must be like to be chosen. The defaults admit any."""

    difficulty: Difficulty | None = None
    least: Grade = Grade()
    most: Grade = _ALWAYS
    needs_thinkers: bool = False

    def bounds(self, grade: Grade) -> bool:
        return all(
            low <= found <= high for low, found, high in zip(self.least, grade, self.most, strict=True)
        )

    def admits(self, grade: Grade) -> bool:
        return self.bounds(grade) and self.difficulty in (None, difficulty_of(grade))


# What the names mean: a deal takes the first that fits.
_MEANINGS = (
    Aim(Difficulty.EASY, Grade(beginner=32, careless=12)),
    Aim(Difficulty.MEDIUM, Grade(thumbs=32)),
    Aim(Difficulty.HARD, most=_ALWAYS._replace(thumbs=31)),
)
# Even an easy deal must be one that carelessness can lose.
_EASY = Aim(Difficulty.EASY, Grade(beginner=42, careless=16), _ALWAYS._replace(careless=48))
# The best of each kind, by decks. With two, hasty thinkers lose too often for their games to tell anything.
_IDEALS = {
    1: (
        _EASY,
        Aim(Difficulty.MEDIUM, Grade(thumbs=52, erratic=42), _ALWAYS._replace(careless=8), True),
        Aim(Difficulty.HARD, Grade(erratic=44), _ALWAYS._replace(thumbs=18, careless=4), True),
    ),
    2: (
        _EASY,
        Aim(Difficulty.MEDIUM, Grade(thumbs=52, erratic=54), _ALWAYS._replace(careless=5)),
        Aim(Difficulty.HARD, Grade(erratic=52), _ALWAYS._replace(thumbs=28, careless=5)),
    ),
}
# How far each compromise goes from the ideal to the bare meaning, in sixteenths.
_COMPROMISES = (1, 4, 9, 16)


def grade(position: Position) -> Grade:
    """Let the panel try `position`. The result is the same on every machine."""
    from rules.solver.sphinx.panel import grade_of

    return grade_of(position)


def difficulty_of(grade: Grade) -> Difficulty:
    """Name the difficulty of a deal that the Sphinx wins."""
    return next(name for name, meaning in zip(Difficulty, _MEANINGS, strict=True) if meaning.bounds(grade))


def aims(difficulty: Difficulty, decks: int) -> list[Aim]:
    """Return ever lower aims, from the ideal to the bare meaning: under some rules no deal is ideal."""
    ideal, meaning = (aim for aim in (*_IDEALS[decks], *_MEANINGS) if aim.difficulty == difficulty)
    return [ideal] + [
        Aim(difficulty, _between(ideal.least, meaning.least, way), _between(ideal.most, meaning.most, way))
        for way in _COMPROMISES
    ]


def _between(start: Grade, end: Grade, sixteenths: int) -> Grade:
    return Grade(*(a + (b - a) * sixteenths // 16 for a, b in zip(start, end, strict=True)))
