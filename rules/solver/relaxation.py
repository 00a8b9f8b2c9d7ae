"""An easier game whose loss proves a position lost.

Many deals fail in the pyramid alone, whatever the order of the stock. A search of the real game learns that
once for every order the stock can take, which with three wastes and three passes is more than it can hold.
"""

from dataclasses import replace

from rules.cards import KING
from rules.position import Position


def with_open_stock(position: Position) -> Position:
    """Return the game of clearing the same pyramid with any stock or waste card to hand at any time.

    A win of `position` pairs each pyramid card with another or with one of those cards, so it is a win
    here too: with one waste and a pass for each pyramid card, drawing reaches any card whenever it is wanted.
    Assumes that the whole layout must go. The shape and covered pairs stay, so its own moves are the same.
    """
    variant = replace(
        position.variant,
        wastes=1,
        draw_count=1,
        passes=sum(map(bool, position.pyramid)) + 1,
        stock_top_playable=True,
        must_clear_all=False,
        kings_leave=False,
    )
    # Sorted, so that it makes no difference which card of a rank was taken.
    stock = sorted(card for pile in (position.stock, *position.wastes) for card in pile if card.rank != KING)
    return Position(variant, position.pyramid, tuple(stock), wastes=((),))
