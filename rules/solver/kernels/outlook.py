"""What can be said of a state without searching: is it dead, how far is a win at least, does it look good."""

from typing import NamedTuple

import numpy as np

from rules.cards import KING
from rules.moves import row_of
from rules.solver.kernels.jit import Words, count_bits, lowest_bit, piece
from rules.solver.kernels.state import Planes, State, Table, below, exposed_pyramid, waste_end

# A *family* is two ranks that add up to 13, named by the lower.
FAMILIES = range(1, 7)
_MOST_MEMBERS = 16
_EVERY_THIRD = sum(1 << index for index in range(0, 63, 3))


class Matchings(NamedTuple):
    """For any set of a family's pyramid cards, the most pairs they can make among themselves."""

    bit_of: Words
    """Each pyramid place's bit in the number of such a set."""
    offset_of: Words
    """Where each family's sets begin in `most_pairs`."""
    most_pairs: Words
    weights: Words


def find_matchings(table: Table) -> Matchings:
    """Count the pairs. Two cards never pair if one lies under the other: it is exposed only afterwards."""
    ranks = table.rank_at.tolist()
    bit_of, offset_of = np.zeros(len(ranks), np.int64), np.zeros(len(FAMILIES) + 1, np.int64)
    tables: list[Words] = []
    for low in FAMILIES:
        offset_of[low] = sum(map(len, tables))
        members = [place for place, rank in enumerate(ranks) if rank in (low, KING - low)]
        if len(members) > _MOST_MEMBERS:  # Not from real decks. Claiming enough pairs rules nothing out.
            tables.append(np.array([len(members)], np.int64))
            continue
        most = np.zeros(1, np.int64)
        for number, place in enumerate(members):
            bit_of[place] = 1 << number
            sets, with_it = np.arange(len(most)), most
            for other_number, other in enumerate(members[:number]):
                if ranks[other] != ranks[place] and not _lies_under(other, place):
                    bit = 1 << other_number
                    with_it = np.maximum(with_it, np.where(sets & bit, most[sets ^ bit] + 1, 0))
            most = np.concatenate((most, with_it))
        tables.append(most)
    return Matchings(bit_of, offset_of, np.concatenate(tables), WEIGHTS[table.wastes > 1])


WEIGHTS = [
    np.array([100, 0, -8, -100, 0, 0, 10, 0, -8, 0, 0, 0], np.int64),
    np.array([100, 150, 0, 0, 0, 0, 54, 0, 0, 0, 0, 0], np.int64),
]


def _lies_under(upper: int, lower: int) -> bool:
    rows = row_of(upper), row_of(lower)
    upper_column, lower_column = (
        at - row * (row + 1) // 2 for at, row in zip((upper, lower), rows, strict=True)
    )
    return 0 <= lower_column - upper_column <= rows[1] - rows[0]


@piece
def _talon_cards_of(talon: Planes, rank: int) -> int:
    ones, twos, fours, eights = talon
    low_bits = (ones ^ (rank & 1) - 1) & (twos ^ (rank >> 1 & 1) - 1)
    return low_bits & (fours ^ (rank >> 2 & 1) - 1) & (eights ^ (rank >> 3) - 1)


@piece
def _most_pairs(matchings: Matchings, low: int, cards: int) -> int:
    at = matchings.offset_of[low]
    while cards:
        at += matchings.bit_of[lowest_bit(cards)]
        cards &= cards - 1
    most: int = matchings.most_pairs[at]
    return most


@piece
def _bound_to_waste(table: Table, state: State, waste: int) -> int:
    """Return the talon cards that can leave only from the top of this waste, on the last pass."""
    cards = below(waste_end(state, waste)) & ~below(waste_end(state, waste + 1))
    if table.wastes == 3 and not table.stock_top_playable:
        cards |= _EVERY_THIRD << min(waste_end(state, 0) + waste, 63)
    return cards


@piece
def assess(table: Table, matchings: Matchings, state: State) -> tuple[bool, int, int]:
    """Return whether the state may yet be won, a floor on the moves that takes, and its cost for a beam."""
    stock = state.length - waste_end(state, 0)
    last_pass = table.must_clear_all and state.redeals == 0
    removals = strain = squares = tight = crowd = 0
    for low in range(1, 7):
        lows, highs = state.pyramid & table.places_of[low], state.pyramid & table.places_of[KING - low]
        talon_lows, talon_highs = _talon_cards_of(state.talon, low), _talon_cards_of(state.talon, KING - low)
        # Pyramid cards for which the talon has no partner left must pair with each other.
        needed = max(count_bits(lows) - count_bits(talon_highs), count_bits(highs) - count_bits(talon_lows))
        if needed > 0:
            most = _most_pairs(matchings, low, lows | highs)
            if needed > most:
                return False, 0, 0
            strain += needed
            squares += needed * needed
            tight += needed == most
        if table.must_clear_all:
            pairs = count_bits(lows) + count_bits(talon_lows)
            if pairs != count_bits(highs) + count_bits(talon_highs):
                return False, 0, 0
        else:
            pairs = max(count_bits(lows), count_bits(highs))
        removals += pairs
        if last_pass:
            # Two cards of one waste are never exposed together, so each pair takes at most one from it.
            for waste in range(table.wastes):
                bound = count_bits((talon_lows | talon_highs) & _bound_to_waste(table, state, waste))
                if bound > pairs:
                    return False, 0, 0
                crowd += bound == pairs and pairs > 0
    if not table.kings_leave:
        removals += count_bits(state.pyramid & table.places_of[KING])
        if table.must_clear_all:
            removals += count_bits(_talon_cards_of(state.talon, KING))
    draws = 0
    if table.must_clear_all and not table.stock_top_playable:
        draws = (stock + table.wastes - 1) // table.wastes
    w = matchings.weights
    cards = count_bits(state.pyramid)
    buried = (state.length - stock) * last_pass
    cost = (
        w[0] * cards
        + w[1] * state.length
        + w[2] * stock
        + w[3] * state.redeals
        + w[4] * buried
        + w[5] * count_bits(exposed_pyramid(table, state.pyramid))
        + w[6] * strain
        + w[7] * squares
        + w[8] * state.redeals * state.length
        + w[9] * tight
        + w[10] * crowd
        + w[11] * cards * cards // 32
    )
    return True, removals + draws, cost
