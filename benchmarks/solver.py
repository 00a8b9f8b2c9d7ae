"""Measure the solver and check its answers. Exits with 1 if one is wrong or missing. See docs/performance.md.

    python -m benchmarks.solver [--published DECKS LENGTHS] [--only PART ...]

Times are CPU seconds, which other work on the machine disturbs least; budgets run by the wall clock.
"""

import argparse
import csv
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rules import VARIANTS, Position, parse_deck
from rules.codes import DealCode
from rules.moves import Line
from rules.position import Outcome
from rules.solver import Verdict, solve
from rules.solver.dealing import find_daily, find_deal
from rules.solver.grading import Difficulty, difficulty_of, grade
from rules.solver.review import find_turning_point
from rules.solver.search import warm_up
from rules.variants import ANUBIS, PYRAMID, Variant

SOLVED = Path(__file__).parents[1] / "tests" / "rules" / "data" / "solved.tsv"
REVIEW_SECONDS = 4  # As in the bot, whose imports would count towards the solver's memory.
T = TypeVar("T")

COMPILE = """
import time
from rules import VARIANTS, Position
from rules.cards import ordered_deck
from rules.solver.grading import grade
from rules.solver.search import warm_up
started = time.process_time()
grade(Position.deal(VARIANTS["pyramid"], ordered_deck(1)))
graded = time.process_time()
warm_up()
searched = time.process_time()
print(f"Numba and the grader {graded - started:.1f} s, then the search {searched - graded:.1f} s")
"""


class Known(NamedTuple):
    """A line of solved.tsv."""

    variant: str
    proof: str
    moves: str
    deck: str


def timed(times: list[float], function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    started = time.process_time()
    result = function(*args, **kwargs)
    times.append(time.process_time() - started)
    return result


def spread(times: Sequence[float]) -> str:
    mean, median = statistics.mean(times), statistics.median(times)
    return f"mean {mean:.3f} s, median {median:.3f} s, worst {max(times):.3f} s"


def shuffles(variant: Variant, count: int) -> Iterable[Position]:
    return (Position.deal(variant, DealCode.of_seed(variant, seed).deck) for seed in range(count))


def check(decks: Iterable[Known]) -> bool:
    times: dict[str, list[float]] = defaultdict(list)
    right: Counter[str] = Counter()
    for deck in decks:
        position = Position.deal(VARIANTS[deck.variant], parse_deck(deck.deck))
        any_win = deck.proof == "winnable"
        result = timed(times[deck.variant], solve, position, 2 if any_win else 60, shortest=not any_win)
        if deck.proof == "unwinnable":
            right[deck.variant] += result.verdict is Verdict.UNWINNABLE
        elif position.play_all(result.moves).outcome is Outcome.WON:
            right[deck.variant] += any_win or (result.is_shortest and len(result.moves) == int(deck.moves))
    for key, each in times.items():
        print(f"  {key}: {right[key]} of {len(each)} right; {spread(each)}")
    return right.total() == sum(map(len, times.values()))


def published(decks: Path, lengths: Path) -> bool:
    pairs = zip(decks.read_text().splitlines(), lengths.read_text().split(), strict=True)
    return check(Known("relaxed", "shortest" if int(n) else "unwinnable", n, deck) for deck, n in pairs)


def solved() -> bool:
    with SOLVED.open() as file:
        return check(Known(**row) for row in csv.DictReader(file, delimiter="\t"))


def compiling() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold", "cached"):
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            output = subprocess.check_output([sys.executable, "-c", COMPILE], env=environment, text=True)
            print(f"  {state}: {output.strip()}")


def verdicts() -> None:
    for variant in VARIANTS.values():
        times: list[float] = []
        deals = shuffles(variant, 2000 if variant.decks == 1 else 100)
        found = Counter(timed(times, solve, deal, 2).verdict for deal in deals)
        print(f"  {variant.key}: {', '.join(f'{found[each]} {each}' for each in Verdict)}; {spread(times)}")


def bands() -> None:
    for variant in VARIANTS.values():
        times: list[float] = []
        found = Counter(difficulty_of(variant, timed(times, grade, deal)) for deal in shuffles(variant, 3000))
        shares = ", ".join(f"{each} {found[each] / len(times):.1%}" for each in Difficulty)
        print(f"  {variant.key}: {shares}; {1000 * statistics.mean(times):.1f} ms a grade")


def dailies() -> None:
    for variant in (PYRAMID, ANUBIS):
        times: list[float] = []
        for day in range(70):
            timed(times, find_daily, variant, f"day {day}".encode(), day % 7)
        print(f"  {variant.key}: {spread(times)}")


def careless_loss(start: Position, rng: random.Random) -> Line:
    while True:
        position, moves = start, []
        while legal := position.legal_moves():
            moves.append(rng.choice([move for move in legal if move.places] or legal))
            position = position.play(moves[-1])
        if position.outcome is Outcome.LOST:
            return tuple(moves)


def reviews() -> None:
    for key, games in (("pyramid", 100), ("anubis", 100), ("double-pyramid", 30)):
        times: list[float] = []
        exact = unlucky = 0
        for game in range(games):
            deal = find_deal(VARIANTS[key], list(Difficulty)[game % 3], game * 100_003, 60, shorten=False)
            assert deal
            start = Position.deal(deal.code.variant, deal.code.deck)
            lost = careless_loss(start, random.Random(game))
            point = timed(times, find_turning_point, start, lost, deal.solution, REVIEW_SECONDS)
            exact += point.last_winnable is not None and point.first_dead == point.last_winnable + 1
            unlucky += point.hidden_cards_mattered
        print(
            f"  {key}: exact move in {exact} of {games}, hidden cards mattered in {unlucky}; {spread(times)}"
        )


def limits() -> None:
    """Give the search a task it cannot finish, to see how well it keeps to its time and memory."""
    [position] = shuffles(VARIANTS["double-pyramid"].with_house_rules(rows=10), 1)
    for seconds in (0.1, 2, 30):
        started = time.monotonic()
        solve(position, seconds, shortest=True)
        print(f"  {time.monotonic() - started:.2f} s by the wall clock, of {seconds} s")


def main() -> int:
    parts: dict[str, Callable[[], bool | None]] = {
        part.__name__: part for part in (compiling, solved, verdicts, bands, dailies, reviews, limits)
    }
    parser = argparse.ArgumentParser(description="Measure the solver and check its answers.")
    parser.add_argument(
        "--published",
        nargs=2,
        type=Path,
        metavar=("DECKS", "LENGTHS"),
        help="a deck a line, and line for line the fewest moves that win Relaxed Pyramid (0 for unwinnable)",
    )
    parser.add_argument("--only", nargs="*", choices=parts, default=list(parts), help="the parts to run")
    args = parser.parse_args()
    chosen = {name: parts[name] for name in args.only}
    if args.published:
        chosen = {"published": lambda: published(*args.published), **chosen}
    warm_up()
    grade(next(iter(shuffles(PYRAMID, 1))))
    failed = False
    for name, part in chosen.items():
        print(name)
        failed |= part() is False
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"  peak memory so far: {peak / 1e6:.0f} MB", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
