import random
from dataclasses import replace
from itertools import count

import pytest

from rules import Move, Position, parse_deck
from rules.cards import read_cards
from rules.codes import DealCode
from rules.moves import read_moves
from rules.solver import Result, Verdict, solve
from rules.solver.review import TurningPoint, better_move, find_turning_point
from rules.variants import ANUBIS, GIZA, KING_TUT, PYRAMID, TRIANGLE, VARIANTS
from tests.support.decks import deck_with
from tests.support.small_games import name_of


def won_deals(variant, seed):
    deals = (Position.deal(variant, DealCode.of_seed(variant, each).deck) for each in count(seed * 1000))
    return ((deal, win) for deal in deals if (win := solve(deal, 60).moves))


def lost_game(variant, seed):
    rng = random.Random(seed)
    for start, win in won_deals(variant, seed):
        position, moves = start, ()
        while legal := position.legal_moves():
            moves += (rng.choice([move for move in legal if move.places] or legal),)
            position = position.play(moves[-1])
        if position.outcome == "lost":
            return start, moves, win


def small(cards, **rules):
    return Position.lay_out(replace(PYRAMID, rows=2, **rules), read_cards(cards))


@pytest.mark.sampled(6)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "variant",
    [PYRAMID, ANUBIS, GIZA, KING_TUT, TRIANGLE, PYRAMID.with_house_rules(covered_pairs=True)],
    ids=name_of,
)
def test_the_losing_move_is_found(variant, seed):
    start, moves, win = lost_game(variant, seed)
    point = find_turning_point(start, moves, win if seed % 2 else (), 60)
    assert point.first_dead == point.last_winnable + 1
    assert start.play_all(point.line).outcome == "won"
    assert point.line[: point.last_winnable] == moves[: point.last_winnable]
    assert point.line[point.last_winnable] != moves[point.last_winnable]
    assert solve(start.play_all(moves[: point.first_dead]), 60).verdict == Verdict.UNWINNABLE
    assert variant.has_stock or not point.hidden_cards_mattered


def test_without_time_only_what_is_known_is_claimed():
    start, moves, win = lost_game(ANUBIS, 0)
    assert find_turning_point(start, moves, (), 0) == TurningPoint(None, len(moves), (), False)
    assert find_turning_point(start, win[:9], win, 0) == TurningPoint(9, None, win, False)
    assert find_turning_point(start, win, (), 0) == TurningPoint(len(win), None, win, False)
    assert find_turning_point(start, win[:9], win[:20], 0) == TurningPoint(None, None, (), False)


def test_undecided_positions_leave_a_range(monkeypatch):
    start, moves, _ = lost_game(PYRAMID, 1)
    dead = find_turning_point(start, moves, (), 60).first_dead
    too_hard = {start.play_all(moves[:at]) for at in (dead, dead + 1)}
    monkeypatch.setattr(
        "rules.solver.review.solve",
        lambda position, seconds: (
            Result(Verdict.UNKNOWN) if position in too_hard else solve(position, seconds)
        ),
    )
    point = find_turning_point(start, moves, (), 60)
    assert (point.last_winnable, point.first_dead, point.hidden_cards_mattered) == (dead - 1, dead + 2, False)


def test_a_game_still_in_play_can_still_be_winnable():
    start, _, win = lost_game(PYRAMID, 0)
    point = find_turning_point(start, win[:12], (), 60)
    assert (point.last_winnable, point.first_dead, point.line[:12]) == (12, None, win[:12])


def test_a_deal_that_was_never_winnable_has_no_losing_move():
    start = small("6c 7c Ac Qc Kc")
    assert find_turning_point(start, read_moves("p2+s s"), (), 60) == TurningPoint(None, 0, (), False)


def test_a_move_that_loses_whatever_the_stock_holds_is_not_bad_luck():
    # Pairing the drawn Six with the Seven below leaves the Seven on top only the Six that covers it.
    start = small("7c 6c 7d 6d Ac Qc Kc")
    point = find_turning_point(start, read_moves("p2+s"), (), 60)
    assert (point.last_winnable, point.first_dead, point.hidden_cards_mattered) == (0, 1, False)


def test_a_move_that_another_stock_would_have_forgiven_is_bad_luck():
    # The stock's two pairs now have to meet each other, and in this order they interlock.
    start = small("Kc 6c 7c 7d Ac 6d Qc")
    point = find_turning_point(start, read_moves("p1+p2"), (), 60)
    assert (point.last_winnable, point.first_dead, point.hidden_cards_mattered) == (0, 1, True)


def test_cards_seen_on_an_earlier_pass_are_not_hidden():
    first_pass = read_moves("draw draw draw draw redeal")
    start = small("Kc 6c 7c 7d Ac 6d Qc", passes=2)
    point = find_turning_point(start, (*first_pass, *read_moves("p1+p2")), (), 60)
    assert (point.last_winnable, point.first_dead, point.hidden_cards_mattered) == (5, 6, False)


def test_the_better_move_is_the_one_that_the_mistake_spoiled():
    position = Position.deal(PYRAMID, parse_deck(deck_with(at21="6h 7s Kc 4h 9s 7d 5h 8d")))
    win = read_moves("p23 p24+p25 p21+p26 p27+s draw")
    assert str(better_move(position, Move.parse("draw"), win)) == "p27+s"
    assert str(better_move(position, Move.parse("p21+p22"), win)) == "p21+p26"


@pytest.mark.sampled(9)
@pytest.mark.parametrize("covered_pairs", [False, True])
@pytest.mark.parametrize("key", VARIANTS)
def test_the_better_move_always_keeps_the_win(key, covered_pairs):
    position, win = next(won_deals(VARIANTS[key].with_house_rules(covered_pairs=covered_pairs), 0))
    while win:
        for mistake in position.legal_moves():
            better, rest = better_move(position, mistake, win), list(win)
            rest.remove(better)
            assert position.play_all([better, *rest]).outcome == "won"
        position, win = position.play(win[0]), win[1:]
