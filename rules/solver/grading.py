"""How hard a deal is: how a panel of players who cannot see the stock get on with it. See docs/sphinx.md."""

from enum import StrEnum
from typing import NamedTuple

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
    plain: int = 0
    """Pyramids cleared by a player whose one rule is to put the pyramid first."""
    careless_clears: int = 0
    """Pyramids cleared by the player who takes any pair."""
    reckless: int = 0
    """Wins of the instinct under twice the erratic one's noise."""
    strangers: int = 0
    """Wins of instincts that were fitted to other games."""


_ALWAYS = Grade(*[GAMES] * len(Grade._fields))
_at_most = _ALWAYS._replace


class Aim(NamedTuple):
    """What a deal must be like to be chosen. The defaults admit any."""

    difficulty: Difficulty | None = None
    least: Grade = Grade()
    most: Grade = _ALWAYS
    thinkers: int = 0
    """How many players with a short look-ahead try the deal (see `thinkers_win`). All but one must win."""

    def bounds(self, grade: Grade) -> bool:
        return all(
            low <= found <= high for low, found, high in zip(self.least, grade, self.most, strict=True)
        )

    def admits(self, grade: Grade) -> bool:
        return self.bounds(grade) and self.difficulty in (None, difficulty_of(grade))


# What easy, medium and hard mean. A deal gets the first difficulty whose bounds it meets.
_MEANINGS = (
    Aim(Difficulty.EASY, Grade(beginner=32, careless=12)),
    Aim(Difficulty.MEDIUM, Grade(thumbs=32)),
    Aim(Difficulty.HARD, most=_at_most(thumbs=31)),
)
# Even an easy deal must be one that carelessness can lose.
_EASY = Aim(Difficulty.EASY, Grade(beginner=42, careless=16), _at_most(careless=48))
# Good deals, by decks: common enough to find among plain shuffles. With two decks, hasty thinkers lose too
# often for their games to tell anything.
_GOOD = {
    1: (
        _EASY,
        Aim(Difficulty.MEDIUM, Grade(thumbs=52, erratic=42), _at_most(careless=8), thinkers=4),
        Aim(Difficulty.HARD, Grade(erratic=44), _at_most(thumbs=18, careless=4), thinkers=8),
    ),
    2: (
        _EASY,
        Aim(Difficulty.MEDIUM, Grade(thumbs=52, erratic=54), _at_most(careless=5)),
        Aim(Difficulty.HARD, Grade(erratic=52), _at_most(thumbs=28, careless=5)),
    ),
}
# The extra bounds on the best deals, beyond those on good ones. Clearing the pyramid earns most of a day's
# points, so a careless player must seldom manage it.
_BEST_LEAST = {"reckless": 31, "strangers": 42}
_BEST_MOST = {"careless_clears": 28}
_BEST_PLAIN, _BEST_THINKERS = 38, 12


def difficulty_of(grade: Grade) -> Difficulty:
    """Name the difficulty of a deal that the Sphinx wins."""
    return next(name for name, meaning in zip(Difficulty, _MEANINGS, strict=True) if meaning.bounds(grade))


def aims(difficulty: Difficulty, decks: int) -> list[Aim]:
    """Return ever lower aims, from a good deal to the bare meaning: under some rules no deal is good."""
    good, meaning = (aim for aim in (*_GOOD[decks], *_MEANINGS) if aim.difficulty == difficulty)
    return [good, *(_between(good, meaning, sixteenths) for sixteenths in (4, 9, 16))]


def higher_aims(difficulty: Difficulty, decks: int) -> list[Aim]:
    """Return the aims above a good deal, the best first. Only refining a shuffle reaches them quickly."""
    if difficulty == Difficulty.EASY:
        return []
    good = aims(difficulty, decks)[0]
    plain = _BEST_PLAIN if difficulty == Difficulty.MEDIUM else 0
    least, most = good.least._replace(plain=plain, **_BEST_LEAST), good.most._replace(**_BEST_MOST)
    best = Aim(difficulty, least, most, _BEST_THINKERS if good.thinkers else 0)
    return [best, *(_between(best, good, sixteenths) for sixteenths in (2, 5))]


def _between(high: Aim, low: Aim, sixteenths: int) -> Aim:
    def part_way(start: Grade, end: Grade) -> Grade:
        return Grade(*(a + (b - a) * sixteenths // 16 for a, b in zip(start, end, strict=True)))

    return low._replace(least=part_way(high.least, low.least), most=part_way(high.most, low.most))
