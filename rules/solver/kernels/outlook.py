"""What can be said of a state without searching: is it dead, how far is a win at least, does it look good."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.cards import KING
from rules.shapes import Shape
from rules.solver.kernels.jit import Words, count_bits, lowest_bit, piece
from rules.solver.kernels.state import Planes, State, Tableau, below, exposed_pyramid, is_last_pass, waste_end

# A *family* is two ranks that add up to 13, named by the lower.
_FAMILIES = 6
_MOST_MEMBERS = 16
_EVERY_THIRD = sum(1 << index for index in range(0, 63, 3))


class Weights(NamedTuple):
    """What each feature adds to a state's cost. The cheapest states are kept; no verdict rests on these."""

    pyramid_card: int = 100
    exposed_card: int = 0
    talon_card: int = 0
    card_to_come: int = 0
    """A card that will still be turned up, once for each pass."""
    redeal: int = 0
    buried_card: int = 0
    """A card in a waste on the last pass."""
    strain: int = 0
    """A pair that has to be found within the pyramid."""
    strain_squared: int = 0


def weights_for(tableau: Tableau) -> Weights:
    """Choose weights. Those for clearing every card are fitted to a narrow beam's wins with two decks."""
    if not tableau.must_clear_all:
        return Weights(card_to_come=-8, redeal=-100, strain=10)
    if tableau.wastes > 1:
        return Weights(talon_card=150, strain=54)
    return Weights(
        exposed_card=-40,
        talon_card=250,
        card_to_come=-20,
        redeal=-200,
        buried_card=30,
        strain=100,
        strain_squared=18,
    )


class Matchings(NamedTuple):
    """For any set of a family's pyramid cards, the most pairs they can make among themselves."""

    bit_of: Words
    """Each pyramid place's bit in the number of such a set."""
    offset_of: Words
    """Where each family's sets begin in `most_pairs`."""
    most_pairs: Words


def find_matchings(tableau: Tableau, shape: Shape) -> Matchings:
    """Count the pairs. Assumes that any two cards of the layout might pair, except those `_kept_apart`."""
    ranks, apart = tableau.rank_at.tolist(), _kept_apart(shape, tableau.covered_pairs)
    bit_of, offset_of = np.zeros(len(ranks), np.int64), np.zeros(_FAMILIES + 1, np.int64)
    tables: list[Words] = []
    for low in range(1, _FAMILIES + 1):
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
                if ranks[other] != ranks[place] and place not in apart[other]:
                    bit = 1 << other_number
                    with_it = np.maximum(with_it, np.where(sets & bit, most[sets ^ bit] + 1, 0))
            most = np.concatenate((most, with_it))
        tables.append(most)
    return Matchings(bit_of, offset_of, np.concatenate(tables))


@cache
def _kept_apart(shape: Shape, covered_pairs: bool) -> list[set[int]]:
    """Return for each place those that must have left before it can: all on top of it, at any depth.

    With covered pairs, its own covers need not.
    """
    on_top: list[set[int]] = [set() for _ in shape.covers]
    for place in reversed(range(shape.size)):
        for cover in shape.covers[place]:
            on_top[place] |= {cover} | on_top[cover]
    if covered_pairs:
        return [places - set(covers) for places, covers in zip(on_top, shape.covers, strict=True)]
    return on_top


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
def _bound_to_waste(tableau: Tableau, state: State, waste: int) -> int:
    """Return the talon cards that can leave only from the top of this waste, on the last pass."""
    cards = below(waste_end(state, waste)) & ~below(waste_end(state, waste + 1))
    if tableau.wastes == 3 and tableau.draw_count == 1 and not tableau.stock_top_playable:
        cards |= _EVERY_THIRD << min(waste_end(state, 0) + waste, 63)
    return cards


@piece
def _crowds_a_waste(tableau: Tableau, state: State, family: int, pairs: int) -> bool:
    """Tell whether one waste gets more of a family's talon cards on the last pass than there are pairs.

    Two cards of one waste are never exposed together, so each pair takes at most one card from it. Assumes
    that every card must go, that no redeal can come, and that covered pairs do not reach into a waste.
    """
    crowded = False
    for waste in range(tableau.wastes):
        crowded |= count_bits(family & _bound_to_waste(tableau, state, waste)) > pairs
    return crowded


@piece
def _moves_besides_pairs(tableau: Tableau, state: State) -> int:
    """Return a floor on the Kings and draws still to be played. It counts only what every win needs."""
    moves = 0
    if not tableau.kings_leave:
        kings_in_talon = count_bits(_talon_cards_of(state.talon, KING)) if tableau.must_clear_all else 0
        moves = count_bits(state.pyramid & tableau.places_of[KING]) + kings_in_talon
    per_draw = tableau.wastes * tableau.draw_count
    if tableau.must_clear_all and per_draw and not tableau.stock_top_playable:
        # Every stock card has to be dealt before it can leave.
        moves += (state.length - waste_end(state, 0) + per_draw - 1) // per_draw
    return moves


@piece
def assess(tableau: Tableau, matchings: Matchings, weights: Weights, state: State) -> tuple[bool, int, int]:
    """Return whether the state may yet be won, a floor on the moves that takes, and its cost for a beam."""
    is_last_chance = tableau.must_clear_all and is_last_pass(tableau, state)
    all_pairs = cost = 0
    for low in range(1, _FAMILIES + 1):
        lows, highs = state.pyramid & tableau.places_of[low], state.pyramid & tableau.places_of[KING - low]
        talon_lows, talon_highs = _talon_cards_of(state.talon, low), _talon_cards_of(state.talon, KING - low)
        # Pyramid cards for which the talon has no partner left must pair with each other. Assumes that
        # the whole layout must go.
        strain = max(count_bits(lows) - count_bits(talon_highs), count_bits(highs) - count_bits(talon_lows))
        if strain > 0:
            if strain > _most_pairs(matchings, low, lows | highs):
                return False, 0, 0
            cost += strain * (weights.strain + strain * weights.strain_squared)
        # A move takes one card of each rank, so the more numerous of those that must go sets the floor.
        if tableau.must_clear_all:
            pairs = count_bits(lows) + count_bits(talon_lows)
            if pairs != count_bits(highs) + count_bits(talon_highs):
                return False, 0, 0
        else:
            pairs = max(count_bits(lows), count_bits(highs))
        if is_last_chance and _crowds_a_waste(tableau, state, talon_lows | talon_highs, pairs):
            return False, 0, 0
        all_pairs += pairs
    in_wastes = waste_end(state, 0)
    cost += (
        weights.pyramid_card * count_bits(state.pyramid)
        + weights.exposed_card * count_bits(exposed_pyramid(tableau, state.pyramid))
        + weights.talon_card * state.length
        + weights.card_to_come * ((state.redeals + 1) * state.length - in_wastes)
        + weights.redeal * state.redeals
        + weights.buried_card * in_wastes * is_last_chance
    )
    return True, all_pairs + _moves_besides_pairs(tableau, state), cost
