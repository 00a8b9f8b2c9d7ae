"""Which cards can ever meet. All of it follows from the layout and a count of the other cards."""

from functools import cache

from rules.cards import KING
from rules.moves import Place
from rules.position import Position
from rules.shapes import Shape


def held_back(position: Position, number: int) -> int:
    """Count the cards of the layout that cannot be free while this one stays."""
    return sum(position.pyramid[under] is not None for under in _beneath(position.variant.shape)[number])


def can_meet(position: Position, number: int, other: Place) -> bool:
    """Whether nothing in the layout keeps a card of it from ever leaving with `other`."""
    if other.zone != "p":
        return True
    shape = position.variant.shape
    lower, upper = sorted((number, other.number))
    if position.variant.covered_pairs and upper in shape.covers[lower]:
        return True
    return lower not in _beneath(shape)[upper]


def partners(position: Position, number: int) -> int:
    """Count the cards that might yet leave with one of the layout. No others can."""
    card = position.pyramid[number]
    wanted = KING - card.rank if card else 0
    in_piles = sum(each.rank == wanted for pile in (position.stock, *position.wastes) for each in pile)
    return in_piles + sum(
        can_meet(position, number, Place("p", at))
        for at, each in enumerate(position.pyramid)
        if each and each.rank == wanted
    )


def stranded(position: Position) -> list[int]:
    """Return the places of the layout whose cards can never leave, for want of a partner."""
    cards = enumerate(position.pyramid)
    return [at for at, card in cards if card and card.rank != KING and not partners(position, at)]


@cache
def _beneath(shape: Shape) -> list[set[int]]:
    """For each place, those that it covers, directly or through others."""
    beneath: list[set[int]] = [set() for _ in range(shape.size)]
    for place, covers in enumerate(shape.covers):
        for cover in covers:
            beneath[cover] |= {place} | beneath[place]
    return beneath
