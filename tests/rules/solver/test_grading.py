from itertools import pairwise

import pytest

from rules import Position
from rules.codes import DealCode
from rules.solver.grading import GRADER_VERSION, Difficulty, Grade, aims, difficulty_of, higher_aims
from rules.solver.sphinx.panel import grade
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import ANUBIS


def test_grades_and_pars_change_only_with_the_graders_version():
    deals = [Position.deal(ANUBIS, DealCode.of_seed(ANUBIS, seed).deck) for seed in range(3)]
    found = [(*grade(deal)[:4], len(play_blind(deal, Strength.MASTER, 0))) for deal in deals]
    assert (GRADER_VERSION, found) == (2, [(0, 35, 3, 26, 75), (0, 47, 0, 29, 73), (0, 30, 0, 10, 72)])


@pytest.mark.parametrize(
    ("graded", "difficulty"),
    [
        (Grade(beginner=32, thumbs=0, careless=12), "easy"),
        (Grade(beginner=31, thumbs=64, careless=64), "medium"),
        (Grade(beginner=64, thumbs=32, careless=11), "medium"),
        (Grade(beginner=64, thumbs=31, careless=11), "hard"),
        (Grade(), "hard"),
    ],
)
def test_easy_forgives_carelessness_and_medium_yields_to_rules_of_thumb(graded, difficulty):
    assert difficulty_of(graded) == difficulty


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("difficulty", Difficulty)
def test_each_aim_admits_all_that_the_one_before_it_does(difficulty, decks):
    for higher, lower in pairwise(higher_aims(difficulty, decks) + aims(difficulty, decks)):
        assert lower.bounds(higher.least)
        assert lower.bounds(higher.most)


def test_a_lower_aim_never_passes_off_an_easy_deal_as_medium():
    forgiving = Grade(beginner=60, thumbs=60, careless=40, erratic=60)
    assert not any(aim.admits(forgiving) for aim in aims(Difficulty.MEDIUM, 1))
