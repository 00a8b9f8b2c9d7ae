"""Graded deals that ship with the bot, so that it deals a winnable game before anything is compiled.

They also stand in under house rules that a quick search finds no deal for.
`python -m bot.play.deals.starters` makes the file again.
"""

import csv
import math
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import count, product
from pathlib import Path

from rules.codes import DealCode
from rules.moves import read_moves, write_moves
from rules.solver.dealing import ProvenDeal, find_deal
from rules.solver.grading import Difficulty
from rules.variants import PASSES, ROWS_BY_DECKS, VARIANTS, Variant

_FILE = files("assets") / "starter_deals.tsv"
_COLUMNS = ("code", "difficulty", "par", "solution")
_COUNTS = {"pyramid": 60, "anubis": 60}
_OTHER_COUNT = 10
_HOUSE_RULE_COUNT = 4
# Under house rules a difficulty may not exist at all. After this long, the nearest will do.
_HOUSE_RULE_SECONDS = 1.0
# Far more seeds than one search tries, so no deal is found twice.
_SEED_STRIDE = 1_000_003


def starter_deals(variant: Variant, difficulty: Difficulty) -> Sequence[ProvenDeal]:
    """Return the shipped deals of these rules at this difficulty, or at the nearest that they have."""
    steps = list(Difficulty).index
    deals = [deal for deal in _all_deals() if deal.code.variant == variant]
    nearest = min(
        {deal.difficulty for deal in deals}, key=lambda has: (abs(steps(has) - steps(difficulty)), has)
    )
    return [deal for deal in deals if deal.difficulty == nearest]


def house_rule_sets() -> list[Variant]:
    """Return every game with every choice of rows and passes but its own."""
    return [
        variant.with_house_rules(rows=rows, passes=passes)
        for variant in VARIANTS.values()
        for rows, passes in product(ROWS_BY_DECKS[variant.decks], PASSES)
        if (rows, passes) != (variant.rows, variant.passes)
    ]


@cache
def _all_deals() -> tuple[ProvenDeal, ...]:
    rows = csv.reader(_FILE.read_text(encoding="utf-8").splitlines()[1:], delimiter="\t")
    return tuple(
        ProvenDeal(DealCode.parse(code), Difficulty(difficulty), int(par), read_moves(solution))
        for code, difficulty, par, solution in rows
    )


def _find_deals() -> Iterator[ProvenDeal]:
    from tqdm import tqdm

    kinds = [(variant, _COUNTS.get(key, _OTHER_COUNT), math.inf) for key, variant in VARIANTS.items()]
    kinds += [(variant, _HOUSE_RULE_COUNT, _HOUSE_RULE_SECONDS) for variant in house_rule_sets()]
    wanted = [
        (variant, difficulty, seconds)
        for variant, number, seconds in kinds
        for difficulty in Difficulty
        for _ in range(number)
    ]
    seeds = count(_SEED_STRIDE, _SEED_STRIDE)
    for variant, difficulty, seconds in tqdm(wanted, unit="deal", disable=None):
        yield next(filter(None, (find_deal(variant, difficulty, seed, seconds) for seed in seeds)))


def main() -> None:
    rows = [
        (str(deal.code), deal.difficulty, str(deal.par), write_moves(deal.solution)) for deal in _find_deals()
    ]
    text = "".join("\t".join(row) + "\n" for row in (_COLUMNS, *rows))
    Path(str(_FILE)).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {len(rows)} deals to {_FILE}")


if __name__ == "__main__":
    main()
