"""Graded deals that ship with the bot, so that it deals a winnable game before anything is compiled.

`python -m bot.play.starters` makes the file again.
"""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from rules.codes import DealCode
from rules.moves import read_moves, write_moves
from rules.solver.dealing import ProvenDeal, find_deal
from rules.solver.grading import Difficulty
from rules.variants import VARIANTS, Variant

_FILE = files("assets") / "starter_deals.tsv"
_COLUMNS = ("code", "difficulty", "par", "solution")
_COUNTS = {"pyramid": 60, "anubis": 60}
_OTHER_COUNT = 10
# Far more seeds than one search tries, so no deal is found twice.
_SEED_STRIDE = 1_000_003


def starter_deals(variant: Variant, difficulty: Difficulty) -> Sequence[ProvenDeal]:
    """Return the shipped deals of this kind; there are none under house rules."""
    return tuple(
        deal for deal in _all_deals() if deal.code.variant == variant and deal.difficulty == difficulty
    )


@cache
def _all_deals() -> tuple[ProvenDeal, ...]:
    rows = csv.reader(_FILE.read_text(encoding="utf-8").splitlines()[1:], delimiter="\t")
    return tuple(
        ProvenDeal(DealCode.parse(code), Difficulty(difficulty), int(par), read_moves(solution))
        for code, difficulty, par, solution in rows
    )


def _find_deals() -> Iterator[ProvenDeal]:
    from tqdm import tqdm

    wanted = [
        (variant, difficulty)
        for variant in VARIANTS.values()
        for difficulty in Difficulty
        for _ in range(_COUNTS.get(variant.key, _OTHER_COUNT))
    ]
    for number, (variant, difficulty) in enumerate(tqdm(wanted, unit="deal", disable=None), start=1):
        deal = find_deal(variant, difficulty, number * _SEED_STRIDE, seconds=float("inf"))
        assert deal, "only a deadline ends the search empty-handed"
        yield deal


def main() -> None:
    rows = [
        (str(deal.code), deal.difficulty, str(deal.par), write_moves(deal.solution)) for deal in _find_deals()
    ]
    text = "".join("\t".join(row) + "\n" for row in (_COLUMNS, *rows))
    Path(str(_FILE)).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {len(rows)} deals to {_FILE}")


if __name__ == "__main__":
    main()
