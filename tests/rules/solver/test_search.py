import csv
import pickle
import random
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from rules import VARIANTS, Position, parse_deck
from rules.cards import Card, ordered_deck, read_cards
from rules.codes import DealCode
from rules.moves import read_moves
from rules.solver import Result, Verdict, solve
from rules.solver.relaxation import with_open_stock
from rules.variants import ANUBIS, PASSES, PYRAMID, ROWS_BY_DECKS

with (Path(__file__).parents[1] / "data" / "solved.tsv").open() as file:
    SOLVED = list(csv.DictReader(file, delimiter="\t"))


def fewest_moves(position):
    """Breadth first through the engine, with no pruning at all; None if there is no win."""
    layer, seen, moves = {position}, {position}, 0
    while layer:
        if any(each.outcome == "won" for each in layer):
            return moves
        layer = {each.play(move) for each in layer for move in each.legal_moves()} - seen
        seen |= layer
        moves += 1
    return None


def small_position(variant, rng):
    """A few families only, so that there are choices to get wrong; sometimes a few moves in."""
    variant = replace(variant, rows=rng.choice([2, 3, 3, 4]))
    size = variant.pyramid_size + rng.randint(0, 7)
    ranks = [13] * rng.randint(0, 2)
    families = rng.sample(range(1, 7), rng.randint(2, 4))
    while len(ranks) < size:
        low = rng.choice(families)
        ranks += [low, 13 - low] if rng.random() < 0.97 else [low]
    rng.shuffle(ranks)
    position = Position.lay_out(variant, [Card(rank, "c") for rank in ranks])
    for _ in range(rng.choice([0, 0, 2, 5, 9])):
        if position.legal_moves():
            position = position.play(rng.choice(position.legal_moves()))
    return position


def check_against_exhaustive_search(position):
    fewest = fewest_moves(position)
    quick, shortest = solve(position, 30), solve(position, 30, shortest=True)
    if fewest is None:
        assert quick == shortest == Result(Verdict.UNWINNABLE), position
    else:
        assert quick.verdict == shortest.verdict == Verdict.WINNABLE, position
        assert position.play_all(quick.moves).outcome == position.play_all(shortest.moves).outcome == "won"
        assert (len(shortest.moves), shortest.is_shortest) == (fewest, True), position
        assert solve(with_open_stock(position), 30).verdict == Verdict.WINNABLE, position
        assert not quick.is_shortest or len(quick.moves) == fewest
    return quick.verdict


@pytest.mark.parametrize(
    ("wastes", "playable", "clear_all", "kings_leave"), list(product([1, 2, 3], *[[True, False]] * 3))
)
def test_pruning_loses_no_win_under_any_mix_of_rules(wastes, playable, clear_all, kings_leave):
    rng = random.Random(f"{wastes}{playable}{clear_all}{kings_leave}")
    rules = replace(
        PYRAMID, wastes=wastes, stock_top_playable=playable, must_clear_all=clear_all, kings_leave=kings_leave
    )
    positions = [small_position(replace(rules, passes=rng.choice(PASSES)), rng) for _ in range(25)]
    assert set(map(check_against_exhaustive_search, positions)) == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@pytest.mark.parametrize("key", VARIANTS)
def test_pruning_loses_no_win_in_small_games_of_each_variant(key):
    rng = random.Random(key)
    verdicts = Counter(
        check_against_exhaustive_search(small_position(VARIANTS[key], rng)) for _ in range(120)
    )
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]) >= 15


@pytest.mark.parametrize("key", VARIANTS)
def test_real_endgames_agree_with_exhaustive_search(key):
    variant, rng, checked = VARIANTS[key], random.Random(key), 0
    for seed in range(200):
        position = Position.deal(variant, DealCode.of_seed(variant, seed).deck)
        for move in solve(position, 0.2).moves:
            if position.cards_left <= 14:
                check_against_exhaustive_search(position.play(rng.choice(position.legal_moves())))
                checked += 1
                break
            position = position.play(move)
        if checked == 4:
            return
    pytest.fail("too few wins were found")


@pytest.mark.parametrize("row", SOLVED, ids=[f"{row['variant']}-{at}" for at, row in enumerate(SOLVED)])
def test_decks_with_a_known_answer(row):
    position = Position.deal(VARIANTS[row["variant"]], parse_deck(row["deck"]))
    result = solve(position, 30, shortest=row["proof"] == "shortest")
    if row["proof"] == "unwinnable":
        assert result == Result(Verdict.UNWINNABLE)
    else:
        assert position.play_all(result.moves).outcome == "won"
    if row["proof"] == "shortest":
        assert (len(result.moves), result.is_shortest) == (int(row["moves"]), True)


@pytest.mark.parametrize("key", ["pyramid", "relaxed", "apophis", "anubis", "double-pyramid"])
def test_the_smallest_and_largest_house_rules_can_be_won(key):
    rows = ROWS_BY_DECKS[VARIANTS[key].decks]
    for variant in (VARIANTS[key].with_house_rules(rows=size, passes=3) for size in (rows[0], rows[-1])):
        deals = (Position.deal(variant, DealCode.of_seed(variant, seed).deck) for seed in range(100))
        assert any(deal.play_all(solve(deal, 0.3).moves).outcome == "won" for deal in deals)


def test_finished_games_need_no_search():
    position = Position.lay_out(replace(PYRAMID, rows=2), read_cards("Kc 6c 7c"))
    assert solve(position.play_all(read_moves("p1+p2 p0")), 0) == Result(Verdict.WINNABLE, (), True)
    assert solve(Position.lay_out(position.variant, read_cards("6c Ac 7c")), 0) == Result(Verdict.UNWINNABLE)


def test_more_cards_of_one_family_than_two_decks_hold():
    cards = [Card(rank, "c") for rank in [13, *[6, 7] * 10]]
    assert solve(Position.lay_out(replace(PYRAMID, rows=6), cards)).verdict == Verdict.WINNABLE


def test_a_position_too_large_to_pack_is_refused():
    with pytest.raises(ValueError, match="more cards"):
        solve(Position.lay_out(PYRAMID, ordered_deck(2)))


def anubis_deal():
    return Position.deal(
        ANUBIS, parse_deck(next(row["deck"] for row in SOLVED if row["variant"] == "anubis"))
    )


def test_a_time_out_is_not_a_proof():
    assert solve(anubis_deal(), seconds=0) == Result(Verdict.UNKNOWN)


@pytest.mark.parametrize(("limit", "value"), [("MOST_ROWS", 1), ("MOST_LINKS", 0)])
def test_running_out_of_memory_is_not_a_proof(monkeypatch, limit, value):
    variant = VARIANTS["double-pyramid"]
    position = Position.deal(variant, DealCode.of_seed(variant, 0).deck)
    assert solve(position, 30).verdict == Verdict.WINNABLE
    monkeypatch.setattr(f"rules.solver.kernels.sweep.{limit}", value)
    assert solve(position, 30) == Result(Verdict.UNKNOWN)


def test_two_decks_get_the_best_win_found_in_the_time():
    position = anubis_deal()
    first = solve(position, 30)
    started = time.monotonic()
    best = solve(position, 0.7, shortest=True)
    assert time.monotonic() - started < 1.2
    assert position.play_all(best.moves).outcome == "won"
    assert len(best.moves) <= len(first.moves)
    assert pickle.loads(pickle.dumps(best)) == best


def test_importing_the_solver_loads_no_compiler():
    code = """
import sys
import bot.play.deals.starters, bot.ops.solve, rules.solver.dealing, rules.solver.grading, rules.solver.review
from rules import VARIANTS
assert bot.play.deals.starters.starter_deals(VARIANTS["anubis"], rules.solver.grading.Difficulty.EASY)
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "[]"
