"""Count the shuffles that can be won. Exits with 1 if a rate disagrees with one from outside.

python -m benchmarks.win_rates [GAME ...]

Times are CPU seconds. See docs/solver.md.
"""

import argparse
import math
import sys
from collections import Counter
from typing import NamedTuple

from benchmarks.solver import shuffles, spread, timed
from rules.solver import Verdict, solve
from rules.solver.search import warm_up
from rules.variants import GIZA, PYRAMID, VARIANTS, Variant


class Sample(NamedTuple):
    variant: Variant
    size: int
    outside_rate: float | None = None
    outside_size: float = math.inf
    """How many shuffles the outside rate rests on, where that is known."""


SAMPLES = {key: Sample(game, 2000 if game.decks == 1 else 100) for key, game in VARIANTS.items()} | {
    # Both rates are those of solitairewinrates.com.
    "pyramid": Sample(PYRAMID, 20_000, 0.0680),
    "covered-pairs": Sample(PYRAMID.with_house_rules(covered_pairs=True), 20_000, 0.1592),
    # A plain exhaustive search by another implementation of the rules.
    "giza": Sample(GIZA, 2000, 73 / 200, 200),
}


def measure(name: str, sample: Sample) -> bool:
    times: list[float] = []
    seconds = 60 if sample.outside_rate else 2
    found = Counter(
        timed(times, solve, deal, seconds).verdict for deal in shuffles(sample.variant, sample.size)
    )
    rate = found[Verdict.WINNABLE] / sample.size
    margin = 1.96 * math.sqrt(rate * (1 - rate) / sample.size)
    print(f"{name}: {rate:.2%} ± {margin:.2%} of {sample.size:,}, {found[Verdict.UNKNOWN]} unknown")
    print(f"  {spread(times)}", flush=True)
    if (outside := sample.outside_rate) is None:
        return True
    errors = (rate - outside) / math.sqrt(
        outside * (1 - outside) * (1 / sample.size + 1 / sample.outside_size)
    )
    print(f"  {errors:+.1f} standard errors from {outside:.2%}")
    return abs(errors) < 1.96 and not found[Verdict.UNKNOWN]


def main() -> int:
    parser = argparse.ArgumentParser(description="Count the shuffles that can be won.")
    parser.add_argument(
        "games", nargs="*", metavar="GAME", help=f"any of {', '.join(SAMPLES)} (default: all)"
    )
    names = parser.parse_args().games or list(SAMPLES)
    if unknown := set(names) - set(SAMPLES):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    warm_up()
    agreed = [measure(name, SAMPLES[name]) for name in names]
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
