import random
from dataclasses import replace
from functools import partial
from itertools import permutations

import pytest

from rules.autoplay import forced_moves
from rules.cards import read_cards
from rules.moves import read_moves
from rules.position import Position
from rules.solver import Verdict, advise, solve
from rules.solver.coach.hinting import find_tip
from rules.solver.coach.lines import rest_of
from rules.solver.sphinx.advice import choose
from rules.solver.sphinx.view import View
from rules.variants import PYRAMID
from tests.support.coaching import EVERY_GAME, shuffled
from tests.support.small_games import name_of


@pytest.mark.sampled(3)
@pytest.mark.parametrize("variant", EVERY_GAME, ids=name_of)
def test_following_hints_wins_even_with_no_time_to_search(variant, monkeypatch):
    # A hasty Sphinx is quicker, and goes wrong more often.
    monkeypatch.setattr("rules.solver.coach.hinting.choose", partial(choose, playouts=4))
    monkeypatch.setattr("rules.solver.coach.hinting._RANKING_PLAYOUTS", 1)
    rng, win, played = random.Random(0), (), ()
    while not win:
        start = shuffled(variant, rng)
        win = solve(start, 0.1).moves
    while (position := start.play_all(played)).legal_moves():
        tip = find_tip(start, played, (win,), seconds=0)
        assert tip.verdict is Verdict.WINNABLE
        assert tip.reason or position.face_down
        win = played + tip.win
        played += (tip.move, *forced_moves(position.play(tip.move)))
    assert position.outcome == "won"


def test_a_hint_is_the_sphinxs_move_unless_that_loses_and_then_it_says_so():
    rng, peeks = random.Random(0), 0
    while peeks < 2:
        position = shuffled(PYRAMID, rng)
        while position.legal_moves() and solve(position, 30).moves:
            tip, blind = find_tip(position, (), (), seconds=30), advise(position).move
            assert position.play_all(tip.win).outcome == "won"
            if solve(position.play(blind), 30).verdict is Verdict.WINNABLE:
                assert tip.move == blind
                assert tip.reason
            elif not View.of(position).hides_nothing:
                assert tip.reason is None
                peeks += 1
            position = position.play(tip.move)


@pytest.mark.parametrize("played", [*map(" ".join, permutations(["p1+p2", "s"])), "s"])
def test_a_win_survives_its_moves_being_played_in_another_order(played):
    start = Position.lay_out(replace(PYRAMID, rows=2), read_cards("8c 6c 7c Kc 5c"))
    win, played = read_moves("draw p1+p2 w0 p0+s"), read_moves(played)
    assert start.play_all(played + rest_of(win, start, played)).outcome == "won"
