import random
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from rules import Position
from rules.codes import DealCode
from rules.solver.kernels.games import CHOSEN, LOG_COLUMNS, MOVE, STEP
from rules.solver.sphinx.batch import DealBatch, line_of, packed
from rules.solver.sphinx.instincts import instinct
from rules.solver.sphinx.rule_sets import rule_sets
from rules.solver.sphinx.thumbs import CARELESS
from rules.solver.sphinx.view import View
from rules.variants import ANUBIS, PYRAMID, VARIANTS


def wander(variant, chance):
    """Return a position some random moves into a random deal, Kings passed over and all."""
    position = Position.deal(variant, DealCode.of_seed(variant, chance.randrange(10**6)).deck)
    for _ in range(chance.randrange(40)):
        if legal := position.legal_moves():
            position = position.play(chance.choice(legal))
    return position


def record(position, player, seed):
    return DealBatch.of_position(position).record(player, 1, seed, np.empty((4096, LOG_COLUMNS), np.int64))


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_the_kernel_sees_the_moves_and_endings_that_the_rules_do_under_every_house_rule(game):
    chance, variants = random.Random(game.key), rule_sets(game)
    for seed in range(48):
        position = wander(variants[seed % len(variants)], chance)
        [ending], log = record(position, instinct(game, chance.choice([0, 16, 64])), seed)
        steps = [list(rows) for _, rows in groupby(log.tolist(), key=lambda row: row[STEP])]
        for rows in steps:
            legal = {packed(move): move for move in position.legal_moves()}
            kings = [number for number, move in legal.items() if len(move.places) == 1]
            assert sorted(row[MOVE] for row in rows) == sorted(kings[:1] or legal)
            [chosen] = [row[MOVE] for row in rows if row[CHOSEN]]
            position = position.play(legal[chosen])
        assert not position.legal_moves()
        assert ending.tolist() == [position.outcome == "won", position.score, position.cards_left, len(steps)]


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_a_move_that_is_tried_leads_where_the_rules_say(game):
    chance = random.Random(game.key)
    for variant in chance.choices(rule_sets(game), k=12):
        position = wander(variant, chance)
        for move in position.legal_moves():
            [tried] = DealBatch.of_position(position).play(instinct(game, 0), 1, 0, move)
            [played] = DealBatch.of_position(position.play(move)).play(instinct(game, 0), 1, 0)
            assert (tried - played).tolist() == [0, 0, 0, 1]


def test_instinct_cannot_see_the_face_down_cards():
    chance = random.Random(1)
    for _ in range(60):
        position = wander(ANUBIS, chance)
        other = replace(position, stock=tuple(chance.sample(position.stock, len(position.stock))))
        logs = [record(each, instinct(ANUBIS, 16), 0)[1] for each in (position, other)]
        assert np.array_equal(*(log[log[:, STEP] == 0] for log in logs))


def test_reshuffles_give_every_order_its_share():
    deal = Position.deal(PYRAMID, DealCode.of_seed(PYRAMID, 3).deck)
    chance = random.Random(2)
    by_python = [
        DealBatch.of_position(replace(deal, stock=(deal.stock[0], *chance.sample(deal.stock[1:], 23)))).play(
            CARELESS, 1, seed
        )[0]
        for seed in range(2000)
    ]
    by_kernel = DealBatch.of_view(View.of(deal)).play(CARELESS, 20_000, 0)
    assert by_kernel.mean(axis=0) == pytest.approx(np.mean(by_python, axis=0), abs=0.5)
    assert by_kernel.std(axis=0) == pytest.approx(np.std(by_python, axis=0), abs=0.5)


def test_the_careless_player_draws_only_when_it_has_no_pair():
    position = Position.deal(ANUBIS, DealCode.of_seed(ANUBIS, 0).deck)
    assert len({line_of(position, CARELESS, seed) for seed in range(5)}) == 5
    for move in line_of(position, CARELESS, 0):
        assert move.places or position.legal_moves() == (move,)
        position = position.play(move)
