"""Fit the Sphinx's instincts by self-play: `python -m rules.solver.sphinx.fit [KEY ...]`.

Each shuffle is played several times with noise, and the choices of the games that went better than the
others become likelier (policy gradient, with Adam). The fitting uses floating point, so another machine may
find other weights that are as good. New weights change every grade: raise `GRADER_VERSION` with them.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle

import numba
import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from rules.cards import ordered_deck
from rules.solver.kernels.games import (
    APPEAL,
    CARDS_LEFT,
    CHOSEN,
    FIRST_FEATURE,
    FULL_NOISE,
    GAME,
    LOG_COLUMNS,
    MOVE,
    SCORE,
    STEP,
    WON,
)
from rules.solver.kernels.instinct import MOST_WEIGHT, POINT, ROWS, UNITS
from rules.solver.kernels.jit import Words
from rules.solver.kernels.playfield import DRAW_OR_REDEAL
from rules.solver.sphinx.batch import DealBatch, Player
from rules.solver.sphinx.instincts import FILE, in_lanes
from rules.solver.sphinx.rule_sets import rule_sets
from rules.variants import VARIANTS, Variant

Reals = NDArray[np.float32]

_STEPS = {"anubis": 1500, "pyramid": 1500}
_OTHER_STEPS = 500
_DEALS, _TRIES = 128, 8
_RATE = 0.015
# Without these the weights grow until the player never tries anything new.
_DECAY, _CURIOSITY = 0.02, 0.001


def fit(variant: Variant, steps: int) -> NDArray[np.int16]:
    chance = np.random.default_rng(0)
    weights = chance.normal(0, 0.03, (ROWS, UNITS)).astype(np.float32)
    momentum, spread, used = np.zeros_like(weights), np.zeros_like(weights), np.zeros(ROWS, bool)
    ranks = np.tile([card.rank for card in ordered_deck(variant.decks)], (_DEALS, 1))
    log = np.empty((_DEALS * _TRIES * 400, LOG_COLUMNS), np.int64)
    for step, rules in zip(trange(steps, desc=variant.key, disable=None), _lessons(variant), strict=False):
        player = Player(in_lanes(np.rint(weights * POINT)), FULL_NOISE)
        endings, seen = DealBatch(rules, chance.permuted(ranks, axis=1)).record(
            player, _TRIES, step << 20, log
        )
        rewards = _rewards(rules, endings).reshape(_DEALS, _TRIES)
        slope = np.zeros_like(weights)
        _add_slope(weights, seen, (rewards - rewards.mean(axis=1, keepdims=True)).ravel(), slope)
        used |= slope.any(axis=1)
        momentum += 0.1 * (slope - momentum)
        spread += max(0.002, 1 / (step + 1)) * (slope**2 - spread)
        rate = _RATE * min(1, 2 - 2 * step / steps)
        weights += rate * (momentum / (np.sqrt(spread) + 0.1) - _DECAY * weights)
        np.clip(weights, -MOST_WEIGHT / POINT, MOST_WEIGHT / POINT, out=weights)
    return np.rint(weights * POINT * used[:, None]).astype(np.int16)


def _lessons(variant: Variant) -> Iterator[Variant]:
    """Yield the standard game three times in four, and cycle through the house rules for the fourth."""
    for house_rules in cycle(rule_sets(variant)):
        yield from (variant, variant, variant, house_rules)


def _rewards(variant: Variant, endings: Words) -> Reals:
    """A win counts most. Cards count too, since most shuffles of some games cannot be won."""
    cards = endings[:, SCORE] / variant.shape.scored
    if variant.must_clear_all:
        cards = (cards + endings[:, CARDS_LEFT] / variant.shape.scored) / 2
    rewards: Reals = (endings[:, WON] - cards).astype(np.float32)
    return rewards


@numba.njit(fastmath=True)
def _add_slope(weights: Reals, log: Words, advantages: Reals, slope: Reals) -> None:
    units, odds = np.empty(UNITS, np.float32), np.empty(128)
    end = 0
    while end < len(log):
        start = end
        while end < len(log) and log[end, GAME] == log[start, GAME] and log[end, STEP] == log[start, STEP]:
            end += 1
        if end - start == 1:
            continue
        total = mean_appeal = 0.0
        for at in range(start, end):
            odds[at - start] = np.exp(log[at, APPEAL] / POINT)
            total += odds[at - start]
            mean_appeal += odds[at - start] * log[at, APPEAL]
        for at in range(start, end):
            share = odds[at - start] / total
            push = advantages[log[at, GAME]] * (log[at, CHOSEN] - share)
            push -= _CURIOSITY * share * (log[at, APPEAL] - mean_appeal / total) / POINT
            if log[at, MOVE] == DRAW_OR_REDEAL or abs(push) < 1e-5:
                continue
            units[:] = 0
            for column in range(FIRST_FEATURE, LOG_COLUMNS):
                row = log[at, column] & 0xFFFF
                for unit in range(len(units)):
                    units[unit] += weights[row, unit]
            for unit in range(UNITS):
                units[unit] = (units[unit] > 0) * (push if unit < UNITS // 2 else -push)
            for column in range(FIRST_FEATURE, LOG_COLUMNS):
                row = log[at, column] & 0xFFFF
                for unit in range(len(units)):
                    slope[row, unit] += units[unit]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the Sphinx's instincts by self-play.")
    parser.add_argument("keys", nargs="*", metavar="KEY", help="the games to fit (default: all)")
    for key in parser.parse_args().keys or VARIANTS:
        weights = fit(VARIANTS[key], _STEPS.get(key, _OTHER_STEPS))
        np.savez_compressed(FILE, **{**(np.load(FILE) if FILE.exists() else {}), key: weights})


if __name__ == "__main__":
    main()
