"""Choosing deals that reward care, and judging deals that someone else chose. See docs/sphinx.md."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from rules.cards import Deck, ordered_deck
from rules.codes import DealCode
from rules.moves import Line
from rules.position import Outcome, Position
from rules.shuffle import shuffled_deck
from rules.solver.grading import Aim, Difficulty, aims, difficulty_of, grade
from rules.solver.result import Verdict
from rules.solver.search import solve
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import ANUBIS, PYRAMID, Variant

SEARCH_SECONDS = 0.3
WEEK = (Difficulty.EASY, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 3)
# Effort is counted in playouts. After this much without a deal, the aim is lowered a step.
_PATIENCE = {PYRAMID: 400_000, ANUBIS: 400_000}
_OTHER_PATIENCE, _HOUSE_RULE_PATIENCE, _LAST_PATIENCE = 20_000, 4_000, 600_000
# What is counted for grading a deal in full, and for having it played with thought.
_GRADING_EFFORT, _THINKING_EFFORT = 256, 2_000
_BATCH = 512


@dataclass(frozen=True, slots=True)
class ProvenDeal:
    code: DealCode
    difficulty: Difficulty
    par: int
    """The length of the game that follows `advise`, which wins."""
    solution: Line
    """The shortest win known, never longer than par."""


@dataclass(frozen=True, slots=True)
class DailyDeal:
    deck: Deck
    difficulty: Difficulty
    par: int
    solution: Line


@dataclass(frozen=True, slots=True)
class Appraisal:
    verdict: Verdict
    difficulty: Difficulty | None
    par: int | None
    solution: Line


def find_deal(
    variant: Variant, difficulty: Difficulty, first_seed: int, seconds: float, *, shorten: bool = True
) -> ProvenDeal | None:
    """Return the first of `coded_deals`, or None if `seconds` show none.

    With `shorten`, the search gets `SEARCH_SECONDS` more to beat the Sphinx's line.
    """
    _warm_up()
    deadline = time.monotonic() + seconds
    deal = next(coded_deals(variant, difficulty, first_seed, lambda: time.monotonic() < deadline), None)
    if deal and shorten:
        found = solve(Position.deal(variant, deal.code.deck), SEARCH_SECONDS, shortest=True).moves
        return replace(deal, solution=min(deal.solution, found or deal.solution, key=len))
    return deal


def coded_deals(
    variant: Variant, difficulty: Difficulty, first_seed: int, go_on: Callable[[], bool] = lambda: True
) -> Iterator[ProvenDeal]:
    """Yield the deals of this difficulty from `first_seed` on.

    House rules can make a difficulty too rare to find. Then another is dealt, under its own name.
    """

    def code(number: int) -> DealCode:
        return DealCode.of_seed(variant, first_seed + number)

    for number, deal in _search(
        variant, difficulty, lambda number: f"deal {code(number).digits}".encode(), go_on
    ):
        yield ProvenDeal(code(number), deal.difficulty, deal.par, deal.solution)


def find_secret_deal(variant: Variant, difficulty: Difficulty, seed: bytes) -> DailyDeal:
    """Return the deal for `seed`, which has no short code. No clock is read, so every process agrees."""
    return next(_search(variant, difficulty, lambda number: seed + number.to_bytes(8, "big"), lambda: True))[
        1
    ]


def find_daily(variant: Variant, seed: bytes, weekday: int) -> DailyDeal:
    """Return the deal for `seed` on a weekday (0 is Monday)."""
    if weekday not in range(7):
        raise ValueError(f"A weekday is 0 to 6, not {weekday}.")
    return find_secret_deal(variant, WEEK[weekday], seed)


def appraise(position: Position, seconds: float) -> Appraisal:
    """Grade any deal. Only if the Sphinx loses it is it searched, and then it has no difficulty or par."""
    if win := _sphinx_win(position):
        return Appraisal(Verdict.WINNABLE, difficulty_of(grade(position)), len(win), win)
    result = solve(position, seconds)
    return Appraisal(result.verdict, None, None, result.moves)


def _search(
    variant: Variant, difficulty: Difficulty, seed_of: Callable[[int], bytes], go_on: Callable[[], bool]
) -> Iterator[tuple[int, DailyDeal]]:
    """Yield the numbered shuffles that meet the aim and that the Sphinx wins."""
    from rules.solver.sphinx.panel import sieve, thinkers_win

    ladder = _ladder(variant, difficulty)
    (aim, patience), effort = next(ladder), 0
    for first in count(0, _BATCH):
        if not go_on():
            return
        if effort > patience:
            (aim, patience), effort = next(ladder, (aim, patience)), 0
        promising, played = sieve(variant, [seed_of(first + at) for at in range(_BATCH)], aim)
        effort += played
        for number in (first + at for at in promising):
            if (patience and effort > patience + played) or not go_on():
                break
            deck = shuffled_deck(seed_of(number), variant.decks)
            position = Position.deal(variant, deck)
            graded = grade(position)
            effort += _GRADING_EFFORT
            if not aim.admits(graded):
                continue
            effort += _THINKING_EFFORT
            if (not aim.needs_thinkers or thinkers_win(position)) and (win := _sphinx_win(position)):
                yield number, DailyDeal(deck, difficulty_of(graded), len(win), win)
                effort = 0


def _ladder(variant: Variant, difficulty: Difficulty) -> Iterator[tuple[Aim, int]]:
    """Yield each aim with the effort that it is worth: this difficulty's, then medium's, then any deal."""
    *high, lowest = aims(difficulty, variant.decks)
    if variant.house_rules:
        # These are dealt while the player waits.
        yield from ((aim, _HOUSE_RULE_PATIENCE) for aim in high[2:])
        yield lowest, 3 * _HOUSE_RULE_PATIENCE
    else:
        yield from ((aim, _PATIENCE.get(variant, _OTHER_PATIENCE)) for aim in high)
        yield lowest, _LAST_PATIENCE
    yield aims(Difficulty.MEDIUM, variant.decks)[-1], _HOUSE_RULE_PATIENCE
    yield Aim(), 0


def _sphinx_win(position: Position) -> Line:
    line = play_blind(position, Strength.MASTER, 0)
    return line if position.play_all(line).outcome is Outcome.WON else ()


@cache
def _warm_up() -> None:
    """Compile the kernel, or load it, outside any deadline."""
    grade(Position.deal(PYRAMID, ordered_deck(1)))
