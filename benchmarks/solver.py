"""Measure the solver and check its answers. Exits with 1 if one is wrong or missing. See docs/solver.md.

    python -m benchmarks.solver [--published DECKS LENGTHS [--against CHECKOUT]] [--only PART ...]

Times are CPU seconds, which other work on the machine disturbs least. So is the budget of a review.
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
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

from rules import Position, parse_deck
from rules.codes import DealCode
from rules.moves import Line
from rules.position import Outcome
from rules.solver import Verdict, solve
from rules.solver.review import find_turning_point
from rules.solver.search import warm_up
from rules.variants import VARIANTS, Variant

ROOT = Path(__file__).parents[1]
SOLVED = ROOT / "tests" / "rules" / "data" / "solved.tsv"
REVIEW_SECONDS = 4  # As in the bot, whose imports would count towards the solver's memory.
REVIEWS = {"pyramid": 100, "anubis": 100, "giza": 100, "king-tut": 100, "double-pyramid": 30}
T = TypeVar("T")

COMPILE = """
import time
from rules.solver.search import warm_up
started = time.process_time()
warm_up()
print(f"{time.process_time() - started:.1f} s")
"""

# Only public names, so that any release can run it. Answers each deck it is sent with the seconds it took.
STOPWATCH = """
import sys, time
from rules import VARIANTS, Position, parse_deck
from rules.solver import solve
for line in sys.stdin:
    position = Position.deal(VARIANTS["relaxed"], parse_deck(line))
    started = time.process_time()
    solve(position, 60, shortest=True)
    print(time.process_time() - started, flush=True)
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


def side_by_side(decks: Path, other: Path) -> bool:
    """Time this checkout and another by turns, deck by deck, so that both meet the same load."""
    with tempfile.TemporaryDirectory() as cache, ExitStack() as stack:
        start = partial(
            subprocess.Popen,
            [sys.executable, "-B", "-c", STOPWATCH],
            env=os.environ | {"NUMBA_CACHE_DIR": cache},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        solvers = [stack.enter_context(start(cwd=checkout)) for checkout in (ROOT, other)]

        def seconds(solver: Any, deck: str) -> float:
            print(deck, file=solver.stdin, flush=True)
            return float(solver.stdout.readline())

        lines = decks.read_text().splitlines()
        _compiling, *rounds = (
            [seconds(solver, deck) for solver in solvers] for deck in [lines[0], *lines * 3]
        )
    ours, theirs = zip(*rounds, strict=True)
    print(f"  this checkout: {spread(ours)}\n  the other: {spread(theirs)}")
    print(f"  ratio of the means: {sum(ours) / sum(theirs):.2f}")
    return sum(ours) <= sum(theirs)


def solved() -> bool:
    with SOLVED.open() as file:
        return check(Known(**row) for row in csv.DictReader(file, delimiter="\t"))


def compiling() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold", "cached"):
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            output = subprocess.check_output([sys.executable, "-c", COMPILE], env=environment, text=True)
            print(f"  {state}: {output.strip()}")


def careless_loss(start: Position, rng: random.Random) -> Line:
    """Return a lost game that takes what is offered, or passes more of it by until it does lose."""
    for attempt in range(1000):
        position, moves = start, []
        while legal := position.legal_moves():
            removals = [move for move in legal if move.places and rng.random() >= attempt / 100]
            moves.append(rng.choice(removals or legal))
            position = position.play(moves[-1])
        if position.outcome is Outcome.LOST:
            return tuple(moves)
    raise RuntimeError("The deal cannot be lost.")


@patch("time.monotonic", time.process_time)
def reviews() -> None:
    for key, games in REVIEWS.items():
        times: list[float] = []
        exact = unlucky = 0
        deals = ((deal, solve(deal).moves) for deal in shuffles(VARIANTS[key], 10**6))
        for game, (start, win) in enumerate(islice(((deal, win) for deal, win in deals if win), games)):
            lost = careless_loss(start, random.Random(game))
            point = timed(times, find_turning_point, start, lost, win, REVIEW_SECONDS)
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
        part.__name__: part for part in (compiling, solved, reviews, limits)
    }
    parser = argparse.ArgumentParser(description="Measure the solver and check its answers.")
    parser.add_argument(
        "--published",
        nargs=2,
        type=Path,
        metavar=("DECKS", "LENGTHS"),
        help="a deck a line, and line for line the fewest moves that win Relaxed Pyramid (0 for unwinnable)",
    )
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="time the published decks beside it")
    parser.add_argument("--only", nargs="*", choices=parts, default=list(parts), help="the parts to run")
    args = parser.parse_args()
    chosen = {name: parts[name] for name in args.only}
    if args.against and not args.published:
        parser.error("--against needs --published")
    if args.against:
        chosen = {"side by side": lambda: side_by_side(args.published[0], args.against), **chosen}
    if args.published:
        chosen = {"published": lambda: published(*args.published), **chosen}
    warm_up()
    failed = False
    for name, part in chosen.items():
        print(name)
        failed |= part() is False
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"  peak memory so far: {peak / 1e6:.0f} MB", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
