"""Improving a shuffle by swapping a few cards at a time.

The best deals are one shuffle in tens of thousands, but they lie close to decent ones. A deal found this way
has no seed of its own and so no short code, which suits a secret one.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count

from rules.cards import Deck
from rules.position import Position
from rules.shuffle import shuffled_deck
from rules.solver.grading import Aim
from rules.variants import Variant

_SHUFFLES, _COUSINS, _SWAPS = 128, 48, 4
# A start that has led nowhere after this many steps seldom will.
_STEPS = 32


def starts(variant: Variant, aim: Aim, seed: bytes) -> Iterator[Deck]:
    """Yield the shuffles of `seed` that meet `aim`."""
    from rules.solver.sphinx.panel import grade, shuffled_ranks, sieve

    for first in count(0, _SHUFFLES):
        seeds = [seed + (first + at).to_bytes(8, "big") for at in range(_SHUFFLES)]
        for at in sieve(variant, shuffled_ranks(seeds, variant.decks), aim)[0]:
            deck = shuffled_deck(seeds[at], variant.decks)
            if aim.admits(grade(Position.deal(variant, deck))):
                yield deck


def refinements(variant: Variant, deck: Deck, rising_aims: Sequence[Aim], seed: bytes) -> Iterator[Deck]:
    """Climb from `deck` through the aims, and yield the decks that meet the last, for a number of steps."""
    from rules.solver.sphinx.panel import grade, ranks_of, sieve

    aim, *higher = rising_aims
    for step in range(_STEPS):
        cousins = [_swapped(deck, seed + bytes([step, number])) for number in range(_COUSINS)]
        for at in sieve(variant, ranks_of(cousins), aim)[0]:
            if aim.admits(graded := grade(Position.deal(variant, cousins[at]))):
                deck = cousins[at]
                while higher and aim.admits(graded):
                    aim, *higher = higher
                if aim.admits(graded):
                    yield deck
                break


def _swapped(deck: Deck, seed: bytes) -> Deck:
    cards, stream = list(deck), hashlib.shake_256(seed).digest(4 * _SWAPS)
    places = [int.from_bytes(stream[at : at + 2], "big") % len(cards) for at in range(0, len(stream), 2)]
    for one, other in zip(places[::2], places[1::2], strict=True):
        cards[one], cards[other] = cards[other], cards[one]
    return tuple(cards)
