"""A layer of the search: a hash table of the states that lie the same number of steps from the start.

A state is left out if the table has one that can do all that it can.
"""

from typing import NamedTuple

from rules.solver.kernels.jit import Words, piece
from rules.solver.kernels.state import State, Tableau, waste_end

# The columns of a row. Eight words are one cache line.
PYRAMID, ONES, TWOS, FOURS, EIGHTS, COUNTS, LINK, COST = range(8)
COLUMNS = 8
FREE = -1
NEEDLESS = -1

# The entries of `Layer.tally`.
SIZE, OVERFLOWED, BOUND, WINNING_LINK = range(4)


class Layer(NamedTuple):
    rows: Words
    slots: Words
    """Row numbers by hash, or `FREE`. A power of two long, and longer than `rows`."""
    tally: Words
    counts_moves: bool
    """Whether a shorter win is sought, so that it matters how many moves led to a state."""


def first_row(state: State, moves: int) -> list[int]:
    """Return what `write_row` writes, for Python to start a search with."""
    return [
        state.pyramid,
        *state.talon,
        state.ends | state.length << 32 | state.redeals << 40 | moves << 48,
        0,
        0,
    ]


@piece
def write_row(rows: Words, row: int, state: State, moves: int) -> None:
    rows[row, PYRAMID] = state.pyramid
    rows[row, ONES], rows[row, TWOS], rows[row, FOURS], rows[row, EIGHTS] = state.talon
    rows[row, COUNTS] = state.ends | state.length << 32 | state.redeals << 40 | moves << 48


@piece
def read_row(rows: Words, row: int) -> tuple[State, int]:
    """Return a state and how many moves led to it."""
    talon = rows[row, ONES], rows[row, TWOS], rows[row, FOURS], rows[row, EIGHTS]
    counts = rows[row, COUNTS]
    return State(
        rows[row, PYRAMID], talon, counts >> 32 & 255, counts & 0xFFFFFF, counts >> 40 & 255
    ), counts >> 48


@piece
def keeps_order(tableau: Tableau) -> bool:
    """Tell whether drawing and redealing only move a cursor along a talon that never changes otherwise."""
    return tableau.wastes == 1 and not tableau.kings_leave


@piece
def stops_at_every_card(tableau: Tableau) -> bool:
    """Tell whether the talon `keeps_order`, and each of its cards becomes the drawn card, one at a time."""
    return keeps_order(tableau) and tableau.draw_count == 1 and tableau.stock_top_playable


@piece
def _outdoes(layer: Layer, state: State, moves: int, other: State, other_moves: int) -> bool:
    """Tell whether `state` can do all that `other` can, given that both hold the same row of cards.

    It can if it reaches the same piles by drawing alone and has as many redeals left by then. Assumes that
    a spare redeal never harms, and `stops_at_every_card`; without that, only equal piles are compared.
    """
    draws, redeals = waste_end(other, 0) - waste_end(state, 0), state.redeals
    if draws < 0:
        draws, redeals = draws + state.length + 1, redeals - 1
    return redeals >= other.redeals and (not layer.counts_moves or moves + draws <= other_moves)


@piece
def find_room(tableau: Tableau, layer: Layer, state: State, moves: int) -> tuple[int, int]:
    """Return the slot and row in which to store a state, or `NEEDLESS` for both if a better one is there.

    If the state is better than one that is there, it gets that one's slot and row.
    """
    piles = 0 if stops_at_every_card(tableau) else state.ends
    mixed = state.pyramid + (piles << 38)
    for plane in state.talon:
        mixed = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D + plane
    slot = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D >> 32
    while True:
        slot = slot + 1 & len(layer.slots) - 1
        row = layer.slots[slot]
        if row == FREE:
            return slot, layer.tally[SIZE]
        other, other_moves = read_row(layer.rows, row)
        # Whole states are compared, never hashes: a collision cannot cost a win.
        same_cards = other.pyramid == state.pyramid and other.talon == state.talon
        if same_cards and (stops_at_every_card(tableau) or other.ends == piles):
            if _outdoes(layer, other, other_moves, state, moves):
                return NEEDLESS, NEEDLESS
            if _outdoes(layer, state, moves, other, other_moves):
                return slot, row
