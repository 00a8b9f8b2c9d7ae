from dataclasses import replace
from itertools import permutations

import pytest

from rules.solver.coach.exercises import EXERCISES, Idea
from tests.support.small_games import fewest_moves


def test_there_are_five_exercises_each_with_an_idea_of_its_own():
    assert [each.idea for each in EXERCISES] == list(Idea)
    assert len(EXERCISES) == 5


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.idea.name)
def test_one_move_wins_and_every_other_loses_whatever_is_hidden(exercise):
    drawn, *hidden = exercise.position.stock
    assert len(exercise.position.legal_moves()) > 1
    for order in permutations(hidden):
        position = replace(exercise.position, stock=(drawn, *order))
        winning = [move for move in position.legal_moves() if fewest_moves(position.play(move)) is not None]
        assert winning == [exercise.right]
