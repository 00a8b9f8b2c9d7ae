import random
from dataclasses import replace

import pytest

from rules import Move, Position
from rules.cards import read_cards
from rules.codes import DealCode
from rules.solver import advise
from rules.solver.sphinx.advice import weigh
from rules.solver.sphinx.rival import Strength, play_blind
from rules.solver.sphinx.rule_sets import rule_sets
from rules.solver.sphinx.view import View
from rules.variants import ANUBIS, PYRAMID, VARIANTS


def shuffle(variant, seed):
    return Position.deal(variant, DealCode.of_seed(variant, seed).deck)


def small(layout, stock, waste=""):
    """Return an ending of Pyramid with three rows; `-` is a card that has left."""
    cards = tuple(None if word == "-" else read_cards(word)[0] for word in layout.split())
    return Position(replace(PYRAMID, rows=3), cards, read_cards(stock), (read_cards(waste),))


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_advice_is_legal_and_the_same_for_any_order_of_the_face_down_cards(game):
    chance = random.Random(game.key)
    for variant in (game, chance.choice(rule_sets(game))):
        position = shuffle(variant, 1)
        while legal := position.legal_moves():
            hidden = len(position.stock) - position.face_down
            stock = (*position.stock[:hidden], *chance.sample(position.stock[hidden:], position.face_down))
            other = replace(position, stock=stock)
            assert View.of(other) == View.of(position)
            if chance.random() < 0.3:
                assert advise(other).move == advise(position).move
                assert advise(position).move in legal
            position = position.play(chance.choice([move for move in legal if move.places] or legal))


def test_a_finished_game_has_no_advice():
    over = small("2c - - - - -", "")
    assert weigh(View.of(over)) == {}
    with pytest.raises(ValueError, match="over"):
        advise(over)


def test_the_sphinx_keeps_the_last_two_for_the_jack_that_lies_on_a_two():
    # Pairing the drawn Jack with the waste's 2 would strand the Jack and the 2 that lies under it.
    position = small("2c Jh 4c - - -", "Jd 9c Kc", "2d")
    worths = weigh(View.of(position))
    assert advise(position).move == next(iter(worths)) == Move.parse("p1+w0")
    assert (worths[Move.parse("p1+w0")].chance, worths[Move.parse("s+w0")].chance) == (1, 0)
    assert (worths[Move.parse("s+w0")].score, worths[Move.parse("s+w0")].cards_left) == (2, 2)


def test_every_legal_move_is_weighed_and_more_playouts_leave_less_doubt():
    position = shuffle(ANUBIS, 2)
    rough, fine = (weigh(View.of(position), 0, playouts) for playouts in (50, 2000))
    assert set(rough) == set(fine) == set(position.legal_moves())
    assert [each.value for each in fine.values()] == sorted(
        (each.value for each in fine.values()), reverse=True
    )
    assert 0 < max(each.doubt for each in fine.values()) < max(each.doubt for each in rough.values()) / 3
    assert weigh(View.of(position), 0, 50) == rough != weigh(View.of(position), 1, 50)


@pytest.mark.sampled(9)
@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_rival_plays_to_the_end_and_the_same_game_for_the_same_seed(variant, strength):
    start = shuffle(variant, 4)
    line = play_blind(start, strength, 2**62 + 5)
    assert start.play_all(line).outcome != "playing"
    assert play_blind(start, strength, 2**62 + 5) == line


def test_the_master_follows_advise():
    position = shuffle(ANUBIS, 5)
    for move in play_blind(position, Strength.MASTER, 0):
        assert advise(position).move == move
        position = position.play(move)


def test_each_strength_leaves_fewer_cards_than_the_one_below():
    deals = [shuffle(ANUBIS, seed) for seed in range(8)]
    gentle, keen, master = (
        sum(deal.play_all(play_blind(deal, strength, 1)).cards_left for deal in deals)
        for strength in Strength
    )
    assert gentle > keen > master
