import pytest

from rules import Position
from rules.shuffle import shuffled_deck
from rules.solver.grading import Aim, Grade
from rules.solver.sphinx.panel import grade, shuffled_ranks, sieve
from rules.variants import ANUBIS

SEEDS = [b"seed %d" % number for number in range(200)]


@pytest.mark.parametrize("decks", [1, 2])
def test_the_quick_shuffle_is_the_real_one(decks):
    real = [[card.rank for card in shuffled_deck(seed, decks)] for seed in SEEDS]
    assert shuffled_ranks(SEEDS, decks).tolist() == real


def test_the_sieve_keeps_few_shuffles_and_most_of_those_meet_the_aim():
    aim = Aim(least=Grade(thumbs=40, erratic=24))
    fits = [aim.admits(grade(Position.deal(ANUBIS, shuffled_deck(seed, 2)))) for seed in SEEDS]
    kept, _played = sieve(ANUBIS, shuffled_ranks(SEEDS, 2), aim)
    assert sum(fits) < len(SEEDS) / 4
    assert sum(fits[at] for at in kept) > len(kept) / 2
