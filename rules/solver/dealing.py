"""Choosing deals that can be won, and judging deals that someone else chose."""

import time
from dataclasses import dataclass
from itertools import count

from rules.cards import Deck, ordered_deck
from rules.codes import DealCode
from rules.moves import Line
from rules.position import Position
from rules.shuffle import shuffled_deck
from rules.solver.grading import GAMES, Difficulty, Grade, band_of, difficulty_of, grade
from rules.solver.result import Verdict
from rules.solver.search import solve, warm_up
from rules.variants import VARIANTS, Variant

SEARCH_SECONDS = 0.3
_TRIAL_GAMES = 24
_SECONDS_PER_UNGRADED_DEAL = 0.05


@dataclass(frozen=True, slots=True)
class ProvenDeal:
    code: DealCode
    difficulty: Difficulty
    par: int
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
    """Return the first deal of this difficulty from `first_seed` on, or None if `seconds` show none.

    House rules can make a band too rare to find. Then the nearest winnable deal seen is returned, under the
    difficulty nearest to its own grade. If the grading player won none, the search gets `SEARCH_SECONDS`
    more to win one. With `shorten`, it gets as long to beat the grading player's line.
    """
    grade(Position.deal(variant, ordered_deck(variant.decks)), games=1)  # Compiling is not counted.
    deadline = time.monotonic() + seconds
    band = band_of(variant, difficulty)
    has_house_rules = variant != VARIANTS.get(variant.key)
    nearest: tuple[DealCode, Grade] | None = None
    for seed in count(first_seed):
        code = DealCode.of_seed(variant, seed)
        position = Position.deal(variant, code.deck)
        if has_house_rules or _shows_promise(position, band):
            graded = grade(position)
            if graded.wins in band:
                return _proven(code, graded, shorten)
            if graded.wins and (not nearest or _gap(graded, band) < _gap(nearest[1], band)):
                nearest = code, graded
        if time.monotonic() >= deadline:
            break
    if not has_house_rules:
        return None
    return _proven(*nearest, shorten) if nearest else _find_ungraded(variant, first_seed)


def find_daily(variant: Variant, seed: bytes, weekday: int) -> DailyDeal:
    """Return the deal for `seed` on a weekday (0 is Monday). No clock is read, so every process agrees."""
    difficulty, band = daily_band(variant, weekday)
    counter = 0
    while True:
        deck = shuffled_deck(seed + counter.to_bytes(8, "big"), variant.decks)
        position = Position.deal(variant, deck)
        if _shows_promise(position, band) and (graded := grade(position)).wins in band:
            return DailyDeal(deck, difficulty, len(graded.line), graded.line)
        counter += 1


def daily_band(variant: Variant, weekday: int) -> tuple[Difficulty, range]:
    """Return a day's difficulty and wins: easy on Monday, then medium and hard by thirds, easiest first."""
    if weekday not in range(7):
        raise ValueError(f"A weekday is 0 to 6, not {weekday}.")
    if weekday == 0:
        return Difficulty.EASY, band_of(variant, Difficulty.EASY)
    difficulty = Difficulty.MEDIUM if weekday <= 3 else Difficulty.HARD
    band, third = band_of(variant, difficulty), -weekday % 3
    return difficulty, band[len(band) * third // 3 : len(band) * (third + 1) // 3]


def appraise(position: Position, seconds: float) -> Appraisal:
    """Grade any deal. Only if the grading player never wins it is it searched, and then it has no par."""
    graded = grade(position)
    if graded.wins:
        return Appraisal(
            Verdict.WINNABLE, difficulty_of(position.variant, graded), len(graded.line), graded.line
        )
    result = solve(position, seconds)
    return Appraisal(result.verdict, None, None, result.moves)


def _shows_promise(position: Position, band: range) -> bool:
    """Tell from a few games, won at half the band's rate, whether a deal is worth grading in full."""
    wins_needed = band.start * _TRIAL_GAMES // GAMES // 2
    return wins_needed == 0 or grade(position, _TRIAL_GAMES).wins >= wins_needed


def _gap(graded: Grade, band: range) -> int:
    return max(band[0] - graded.wins, graded.wins - band[-1], 0)


def _proven(code: DealCode, graded: Grade, shorten: bool) -> ProvenDeal:
    difficulty = min(Difficulty, key=lambda difficulty: _gap(graded, band_of(code.variant, difficulty)))
    solution = graded.line
    if shorten:
        found = solve(Position.deal(code.variant, code.deck), SEARCH_SECONDS, shortest=True).moves
        solution = min(solution, found or solution, key=len)
    return ProvenDeal(code, difficulty, len(graded.line), solution)


def _find_ungraded(variant: Variant, first_seed: int) -> ProvenDeal | None:
    """Search for a win where the grading player found none. Such a deal is hard, and its par is that win."""
    warm_up()
    deadline = time.monotonic() + SEARCH_SECONDS
    seed = first_seed
    while time.monotonic() < deadline:
        code = DealCode.of_seed(variant, seed)
        if win := solve(Position.deal(variant, code.deck), _SECONDS_PER_UNGRADED_DEAL).moves:
            return ProvenDeal(code, Difficulty.HARD, len(win), win)
        seed += 1
    return None
