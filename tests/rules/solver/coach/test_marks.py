import random
from dataclasses import replace

import pytest

from rules.cards import read_cards
from rules.moves import DRAW, Move, read_moves
from rules.position import Position
from rules.solver import Verdict, solve
from rules.solver.coach.exercises import EXERCISES
from rules.solver.coach.marks import Mark, judge, mark_game
from rules.solver.coach.study import study_game
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import GIZA, PYRAMID
from tests.support.coaching import EVERY_GAME, reordered, shuffled, wander
from tests.support.small_games import fewest_moves, name_of


def small(cards):
    return Position.lay_out(replace(PYRAMID, rows=2), read_cards(cards))


@pytest.mark.parametrize("variant", EVERY_GAME, ids=name_of)
def test_a_judgement_is_the_same_for_any_order_of_the_face_down_cards(variant):
    rng = random.Random(0)
    for position, move in list(wander(shuffled(variant, rng), rng))[::7]:
        assert judge(reordered(position, rng), move) == judge(position, move)


def test_an_only_move_and_a_free_king_are_no_choices():
    assert mark_game(small("Ac Kc 2c 5c Jc Qc 8c"), read_moves("p1 draw")) == ".."


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.idea.name)
def test_a_move_that_visibly_loses_is_a_mistake(exercise):
    _, position, right = exercise
    for move in position.legal_moves():
        judged = judge(position, move)
        assert (judged.mark, judged.better) == (
            (Mark.SOUND, None) if move == right else (Mark.MISTAKE, right)
        )


def test_the_sphinxs_own_choices_are_sound():
    start = shuffled(PYRAMID, random.Random(3))
    assert set(mark_game(start, play_blind(start, Strength.MASTER, 0))) == {Mark.SOUND, Mark.NO_CHOICE}


def test_giza_is_marked_by_proof_and_has_no_luck_to_blame():
    rng, lost_wins = random.Random(0), 0
    for _ in range(10):
        positions, moves = zip(*wander(shuffled(GIZA, rng), rng), strict=True)
        study = study_game(positions[0], moves)
        assert not study.unlucky
        winnable = [solve(each).verdict is Verdict.WINNABLE for each in positions]
        if winnable[0] and positions[0].play_all(moves).outcome == "lost":
            lost_wins += 1
            assert (study.slips[0].at, study.slips[0].mark) == (sum(winnable) - 1, Mark.MISTAKE)
    assert lost_wins


def test_a_good_game_that_the_stock_loses_is_unlucky_but_not_one_given_up_or_thrown_away():
    start = small("8c 6c 7c Qc 5c Ac 2c Jc")
    good = read_moves("p1+p2 draw p0+s s+w0 draw s+w0")
    assert start.play_all(good).outcome == "won"
    assert not study_game(start, good).unlucky
    start = small("8c 6c 7c Qc 2c 5c Ac Jc 3c 4c Tc 9c")
    assert fewest_moves(start) is None
    good = play_blind(start, Strength.MASTER, 0)
    assert study_game(start, good).unlucky
    assert not study_game(start, good[:1]).unlucky
    _, position, _ = EXERCISES[3]
    bad = Move.parse("p5+s")
    moves = (bad, *play_blind(position.play(bad), Strength.MASTER, 0))
    study = study_game(position, moves)
    assert (study.unlucky, study.slips[0].at, study.slips[0].better) == (False, 0, DRAW)


def test_stored_marks_give_the_same_study():
    rng = random.Random(0)
    start = shuffled(EVERY_GAME[2], rng)
    moves = tuple(move for _position, move in wander(start, rng))
    marks = mark_game(start, moves)
    assert study_game(start, moves, marks) == study_game(start, moves)
    assert study_game(start, moves).marks == marks
