"""Graded deals that ship with the bot, so that it deals a winnable game before anything is compiled.

They also stand in under house rules that a quick search finds no deal for.
`python -m bot.play.deals.starters` makes the file again.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from string import ascii_letters, digits

from rules.codes import DealCode
from rules.moves import DRAW, DRAWN, REDEAL, Line, Move, Place
from rules.solver.deal import Deal
from rules.solver.dealing import coded_deals, won_by_sphinx
from rules.solver.grading import Difficulty
from rules.solver.sphinx.rule_sets import rule_sets
from rules.variants import ANUBIS, PYRAMID, VARIANTS, Variant

_FILE = files("assets") / "starter_deals.tsv"
_HEADER = "code\tdifficulty\tsolution\n"
# How many deals the file holds for each difficulty of a rule set.
_COUNTS, _OTHER_COUNT = {PYRAMID: 30, ANUBIS: 30}, 10
# Far more seeds than one search tries, so no two searches find the same cards.
_SEED_STRIDE = 20_000_003

# The file stores the Sphinx's win as the solution, so its length is par. To keep the file small, each place
# is one character: a pair is two characters, and a King is its character twice.
_PLACES = (DRAWN, *(Place("w", number) for number in range(3)), *(Place("p", number) for number in range(55)))
_PLACE_OF = dict(zip(digits + ascii_letters, _PLACES, strict=False))
_STOCK_MOVE_OF = {".": DRAW, "/": REDEAL}
_SIGN_OF = {each: sign for sign, each in (_PLACE_OF | _STOCK_MOVE_OF).items()}


def starter_deals(variant: Variant, difficulty: Difficulty, played: Container[str] = ()) -> Sequence[Deal]:
    """Return the shipped deals of these rules at this difficulty, or at the nearest that they have.

    Those whose codes are in `played` are left out, until all of these rules have been.
    """
    deals = [deal for deal in _deals_of(variant) if deal.code not in played] or _deals_of(variant)
    steps = list(Difficulty)
    nearest_first = sorted(steps, key=lambda step: (abs(steps.index(step) - steps.index(difficulty)), step))
    return next(filter(None, ([deal for deal in deals if deal.difficulty == step] for step in nearest_first)))


def all_rule_sets() -> list[Variant]:
    return [variant for game in VARIANTS.values() for variant in rule_sets(game)]


@lru_cache(maxsize=16)
def _deals_of(variant: Variant) -> list[Deal]:
    prefix, _body, *house_rules = str(DealCode.of_seed(variant, 0)).split("-")
    code = "-".join([prefix, r"\w+", *house_rules])
    rows = re.findall(rf"\n({code})\t(\w+)\t(\S+)", _FILE.read_text(encoding="utf-8"))
    return [
        won_by_sphinx(variant, DealCode.parse(code).deck, code, Difficulty(difficulty), _read(signs))
        for code, difficulty, signs in rows
    ]


def _read(signs: str) -> Line:
    return tuple(
        _STOCK_MOVE_OF.get(move) or Move.remove(*{_PLACE_OF[sign] for sign in move})
        for move in re.findall(r"\w\w|\W", signs)
    )


def _write(moves: Line) -> str:
    return "".join(
        _SIGN_OF[move.places[0]] + _SIGN_OF[move.places[-1]] if move.places else _SIGN_OF[move]
        for move in moves
    )


def find_rows(variant: Variant) -> Iterator[str]:
    """Yield the file's lines for one rule set. No clock is read, so they are the same every time."""
    first = len(Difficulty) * all_rule_sets().index(variant) + 1
    for search, difficulty in enumerate(Difficulty, first):
        deals = coded_deals(variant, difficulty, search * _SEED_STRIDE)
        for deal in islice(deals, _COUNTS.get(variant, _OTHER_COUNT)):
            yield f"{deal.code}\t{deal.difficulty}\t{_write(deal.solution)}\n"


def main() -> None:
    from tqdm import tqdm

    rows = [
        row for variant in tqdm(all_rule_sets(), unit="rule set", disable=None) for row in find_rows(variant)
    ]
    Path(str(_FILE)).write_text(_HEADER + "".join(rows), encoding="utf-8", newline="\n")
    print(f"Wrote {len(rows)} deals to {_FILE}")


if __name__ == "__main__":
    main()
