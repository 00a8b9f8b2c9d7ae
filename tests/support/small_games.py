"""Games small enough to search with no pruning at all, under every kind of rule."""

import random
from dataclasses import replace
from itertools import product

from rules.cards import Card
from rules.position import Position
from rules.shapes import Kind
from rules.variants import PASSES, PYRAMID, Variant


def _rule_mixes():
    """Every mix of the rules of the stock, each with some passes, shape and covered pairs."""
    rng = random.Random(0)
    for wastes, draw_count, playable, clear_all, kings_leave in product(
        [1, 2, 3], [1, 3], *[[True, False]] * 3
    ):
        unlimited = [None] * (wastes == 1 and not kings_leave)
        for passes in [rng.choice(PASSES), *unlimited]:
            yield replace(
                PYRAMID,
                wastes=wastes,
                draw_count=draw_count,
                passes=passes,
                stock_top_playable=playable,
                must_clear_all=clear_all,
                kings_leave=kings_leave,
                layout=rng.choice([Kind.PYRAMID, Kind.TRIANGLE]),
                covered_pairs=rng.random() < 0.5,
            )


RULE_MIXES = list(_rule_mixes())


def name_of(variant: Variant):
    return ",".join([variant.key, *(f"{rule}={value}" for rule, value in variant.house_rules.items())])


def small_position(variant, rng):
    """A few families only, so that there are choices to get wrong; sometimes a few moves in."""
    if variant.has_stock:
        variant = replace(variant, rows=rng.choice([2, 3, 3, 4]))
        size = variant.pyramid_size + rng.randint(0, 7 if variant.draw_count == 1 else 11)
    else:
        variant = replace(variant, rows=rng.choice([2, 2, 3]))
        size = variant.pyramid_size
    ranks = [13] * rng.randint(0, 2)
    families = rng.sample(range(1, 7), rng.randint(2, 4))
    while len(ranks) < size:
        low = rng.choice(families)
        ranks += [low, 13 - low] if rng.random() < 0.97 else [low]
    if not variant.has_stock and len(ranks) > size:
        ranks[-2:] = [13]
    rng.shuffle(ranks)
    position = Position.lay_out(variant, [Card(rank, "c") for rank in ranks])
    for _ in range(rng.choice([0, 0, 2, 5, 9])):
        if position.legal_moves():
            position = position.play(rng.choice(position.legal_moves()))
    return position


def layers_from(position):
    """Yield the positions first reached after 0, 1, 2 and more moves, breadth first through the engine."""
    layer, seen = {position}, {position}
    while layer:
        yield layer
        layer = {each.play(move) for each in layer for move in each.legal_moves()} - seen
        seen |= layer


def fewest_moves(position):
    """None if there is no win."""
    layers = enumerate(layers_from(position))
    return next((moves for moves, layer in layers if any(each.outcome == "won" for each in layer)), None)
