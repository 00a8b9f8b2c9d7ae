"""The strong judge: tries each move on 200 reshuffles, played out by ten rules of thumb that it fits itself.

It shares only the moving of cards with the Sphinx, which tests compare with the rules engine. Its features,
weights, dice and way of choosing are its own, and no deal is chosen with its help.
"""

from functools import cache

import numba
import numpy as np

from rules.cards import ordered_deck
from rules.solver.kernels import playfield as field
from rules.solver.kernels.jit import count_bits, lowest_bit
from rules.solver.kernels.playfield import DRAW_OR_REDEAL, DRAWN, FREE, MOVES, PLACES, PRESENT, RANK
from rules.solver.sphinx.batch import empty_game

RESHUFFLES = 200
_RULES = 10


def play(variant, deck, seed):
    """Return whether it won, the cards it left in the pyramid, and its moves."""
    ranks = np.array([card.rank for card in deck])
    return _plan(empty_game(variant).copy(), ranks, _fitted(variant), seed)


@cache
def _fitted(variant, seed=1):
    """Fit the ten weights by the cross-entropy method."""
    chance = np.random.default_rng(seed)
    ranks = np.tile([card.rank for card in ordered_deck(variant.decks)], (1500, 1))
    mean, spread = np.zeros(_RULES), np.ones(_RULES)
    for _ in range(12):
        decks, tries = chance.permuted(ranks, axis=1), chance.normal(mean, spread, (32, _RULES))
        best = tries[np.argsort([-_total(empty_game(variant).copy(), decks, each) for each in tries])[:8]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
    return mean


@numba.njit
def _total(game, decks, weights):
    total = 0.0
    for deck in decks:
        field.lay_out(game, deck)
        total += _finish(game, weights)
    return total


@numba.njit
def _plan(game, deck, weights, seed):
    np.random.seed(seed)
    field.lay_out(game, deck)
    trial, length = game.copy(), 0
    while not field.is_won(game):
        kings = field.free_kings(game)
        if kings:
            field.play(game, field.king_move(kings))
            length += 1 - game[field.KINGS_LEAVE]
            continue
        totals = np.zeros(field.list_moves(game))
        if not len(totals):
            break
        face_down = slice(
            field.STOCK + game[field.NEXT] + game[field.TOP_PLAYABLE], field.STOCK + game[field.END]
        )
        order = np.sort(game[face_down])
        for _ in range(RESHUFFLES if len(totals) > 1 else 0):
            np.random.shuffle(order)
            for at in range(len(totals)):
                for word in range(len(game)):
                    trial[word] = game[word]
                for depth in range(len(order)):
                    trial[face_down.start + depth] = order[depth]
                field.play(trial, game[MOVES + at])
                totals[at] += _finish(trial, weights)
        field.play(game, game[MOVES + totals.argmax()])
        length += 1
    return field.is_won(game), count_bits(game[PRESENT] & game[field.SCORED]), length


@numba.njit(_nrt=False)
def _finish(game, weights):
    while not field.is_won(game):
        kings = field.free_kings(game)
        if kings:
            field.play(game, field.king_move(kings))
            continue
        count = field.list_moves(game)
        if not count:
            return -count_bits(game[PRESENT]) - 0.5 * field.in_wastes(game)
        best, choice = -1e9, game[MOVES]
        for at in range(count if count > 1 else 0):
            merit = 0.0 if game[MOVES + at] == DRAW_OR_REDEAL else _merit(game, game[MOVES + at], weights)
            if merit > best:
                best, choice = merit, game[MOVES + at]
        field.play(game, choice)
    return 40.0


@numba.njit(_nrt=False)
def _merit(game, move, weights):
    pair = 1 << (move & 63) | 1 << (move >> 6)
    left = game[PRESENT] & ~pair
    talon = game[field.IN_STOCK] + game[field.IN_WASTE] + game[field.IN_WASTE + 1] + game[field.IN_WASTE + 2]
    merit = weights[0] + weights[1] * (game[field.REDEALS] == 0)
    for place in (move & 63, move >> 6):
        rank = game[RANK + place]
        merit += weights[2] * (game[PLACES + rank] & game[FREE] & ~pair != 0)
        if place < DRAWN:
            merit += weights[3] + weights[4] * count_bits(game[field.BLOCKS + place]) / 10
            merit += weights[5] * count_bits(game[field.BLOCKS + place] & game[PLACES + 13 - rank])
            under = game[field.COVERED + place]
            while under:
                merit += weights[6] * (game[field.COVERS + lowest_bit(under)] & left == 0)
                under &= under - 1
        else:
            wanting = count_bits(game[PLACES + 13 - rank] & left)
            merit += weights[7] * (place > DRAWN) + weights[8] * (wanting > 0)
            merit += weights[9] * (wanting >= talon >> 4 * rank & 15)
    return merit
