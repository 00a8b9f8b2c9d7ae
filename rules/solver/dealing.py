"""Choosing deals that reward care, and judging deals that someone else chose. See docs/sphinx.md."""

import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count

from rules.cards import Deck, ordered_deck
from rules.codes import DealCode
from rules.moves import Line
from rules.position import Outcome, Position
from rules.solver.deal import Deal
from rules.solver.grading import GRADER_VERSION, Aim, Difficulty, aims, difficulty_of, higher_aims
from rules.solver.refining import refinements, starts
from rules.solver.result import Verdict
from rules.solver.search import solve
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import ANUBIS, PYRAMID, Variant

SEARCH_SECONDS = 0.3
WEEK = (Difficulty.EASY, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 3)
# Effort is counted in playouts. After this much without a deal, the aim is lowered a step.
_PATIENCE = {PYRAMID: 400_000, ANUBIS: 400_000}
_OTHER_PATIENCE, _HOUSE_RULE_PATIENCE, _LAST_PATIENCE = 20_000, 4_000, 600_000
# The effort charged for a full `grade` of one deal, and for `_sphinx_win` on it.
_GRADING_EFFORT, _THINKING_EFFORT = 256, 2_000
_BATCH = 512
# A climb refines one shuffle (see `refining`). After this many without a deal, the aim is lowered a step.
_CLIMBS, _OTHER_CLIMBS = {PYRAMID: 24, ANUBIS: 12}, 1


def find_deal(
    variant: Variant, difficulty: Difficulty, first_seed: int, seconds: float, *, shorten: bool = True
) -> Deal | None:
    """Return the first of `coded_deals`, or None if `seconds` show none.

    With `shorten`, the search gets `SEARCH_SECONDS` more to beat the Sphinx's line.
    """
    _warm_up()
    deadline = time.monotonic() + seconds
    deal = next(coded_deals(variant, difficulty, first_seed, lambda: time.monotonic() < deadline), None)
    if deal and shorten:
        found = solve(deal.start, SEARCH_SECONDS, shortest=True).moves
        return replace(deal, solution=min(deal.solution, found or deal.solution, key=len))
    return deal


def coded_deals(
    variant: Variant, difficulty: Difficulty, first_seed: int, go_on: Callable[[], bool] = lambda: True
) -> Iterator[Deal]:
    """Yield the deals of this difficulty from `first_seed` on.

    House rules can make a difficulty too rare to find. Then another is dealt, under its own name.
    """
    from rules.solver.sphinx.panel import grade, shuffled_ranks, sieve

    ladder = _ladder(variant, difficulty)
    (aim, patience), effort = next(ladder), 0
    for first in count(first_seed, _BATCH):
        if not go_on():
            return
        if effort > patience:
            (aim, patience), effort = next(ladder, (aim, patience)), 0
        codes = [DealCode.of_seed(variant, first + at) for at in range(_BATCH)]
        seeds = [f"deal {code.digits}".encode() for code in codes]
        promising, played = sieve(variant, shuffled_ranks(seeds, variant.decks), aim)
        effort += played
        for at in promising:
            if (patience and effort > patience + played) or not go_on():
                break
            position = Position.deal(variant, codes[at].deck)
            effort += _GRADING_EFFORT
            if aim.admits(graded := grade(position)):
                effort += _THINKING_EFFORT
                if win := _sphinx_win(position, aim.thinkers):
                    yield won_by_sphinx(variant, codes[at].deck, str(codes[at]), difficulty_of(graded), win)
                    effort = 0


def find_secret_deal(variant: Variant, difficulty: Difficulty, seed: bytes) -> Deal:
    """Return the deal for `seed`. No clock is read, so every process agrees."""
    if variant.house_rules:
        deal = next(coded_deals(variant, difficulty, int.from_bytes(hashlib.sha256(seed).digest(), "big")))
        return replace(deal, code="")
    lowest, *rising = reversed(higher_aims(difficulty, variant.decks) + aims(difficulty, variant.decks))
    climbs = _CLIMBS.get(variant, _OTHER_CLIMBS)
    for climb, start in enumerate(starts(variant, lowest, seed)):
        within_reach = rising[: max(len(rising) - climb // climbs, 0)] or [lowest]
        for deck in refinements(variant, start, within_reach, seed + b" climb %d " % climb):
            if win := _sphinx_win(Position.deal(variant, deck), within_reach[-1].thinkers):
                return won_by_sphinx(variant, deck, "", difficulty, win)
    raise AssertionError("the shuffles never run out")


def find_daily(variant: Variant, seed: bytes, weekday: int) -> Deal:
    """Return the deal for `seed` on a weekday (0 is Monday)."""
    if weekday not in range(7):
        raise ValueError(f"A weekday is 0 to 6, not {weekday}.")
    return find_secret_deal(variant, WEEK[weekday], seed)


def appraise(deal: Deal, seconds: float) -> Deal:
    """Grade any deal. Only if the Sphinx loses it is it searched, and then it has no difficulty or par."""
    from rules.solver.sphinx.panel import grade

    if win := _sphinx_win(deal.start):
        return won_by_sphinx(deal.variant, deal.deck, deal.code, difficulty_of(grade(deal.start)), win)
    result = solve(deal.start, seconds)
    return Deal(deal.variant, deal.deck, deal.code, result.verdict, solution=result.moves)


def won_by_sphinx(variant: Variant, deck: Deck, code: str, difficulty: Difficulty, win: Line) -> Deal:
    """`win` is the game that follows `advise`. It is the deal's proof, and its length is par."""
    return Deal(variant, deck, code, Verdict.WINNABLE, difficulty, len(win), win, GRADER_VERSION)


def _ladder(variant: Variant, difficulty: Difficulty) -> Iterator[tuple[Aim, int]]:
    """Yield each aim with the effort that it is worth: this difficulty's, then medium's, then any deal."""
    *high, lowest = aims(difficulty, variant.decks)
    if variant.house_rules:
        # These are dealt while the player waits.
        yield from ((aim, _HOUSE_RULE_PATIENCE) for aim in high[1:])
        yield lowest, 3 * _HOUSE_RULE_PATIENCE
    else:
        yield from ((aim, _PATIENCE.get(variant, _OTHER_PATIENCE)) for aim in high)
        yield lowest, _LAST_PATIENCE
    yield aims(Difficulty.MEDIUM, variant.decks)[-1], _HOUSE_RULE_PATIENCE
    yield Aim(), 0


def _sphinx_win(position: Position, thinkers: int = 0) -> Line:
    """Return the Sphinx's game if it wins, or else no moves.

    To rule out a lucky win, all but one of `thinkers` weaker players must win the deal too.
    """
    from rules.solver.sphinx.panel import thinkers_win

    if not thinkers_win(position, thinkers):
        return ()
    line = play_blind(position, Strength.MASTER, 0)
    return line if position.play_all(line).outcome is Outcome.WON else ()


@cache
def _warm_up() -> None:
    """Compile the kernel, or load it, outside any deadline."""
    from rules.solver.sphinx.panel import grade

    grade(Position.deal(PYRAMID, ordered_deck(1)))
