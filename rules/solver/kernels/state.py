"""The rules again, on a position packed into a few machine words.

The layout is one bit a place. The *talon*, which is the wastes and the stock, is one row of cards:

    last waste, bottom to top | ... | first waste, bottom to top | stock, from its top

That is the order in which a redeal gathers them, so a redeal moves no card, and neither does a draw to a
single waste. The row is held as four bit planes: bit `i` of plane `k` is bit `k` of the rank of card `i`.
Suits are gone, so positions that differ only in suits are one state.
"""

from typing import NamedTuple

from rules.cards import KING
from rules.solver.kernels.jit import Words, lowest_bit, piece

# Places are numbered so that a set of them fits one word: the pyramid, the drawn card, the waste tops.
DRAWN_PLACE = 55
WASTE_PLACE = 56
PYRAMID_PLACES = (1 << DRAWN_PLACE) - 1
MOST_WASTES = 3
MOST_TALON = 62

# A move is two places of six bits, the same place twice for a King, or else this, for a draw or redeal.
DRAW_OR_REDEAL = (1 << 12) - 1
MOST_REMOVALS = 128

Planes = tuple[int, int, int, int]


class Tableau(NamedTuple):
    """What stays the same throughout a game."""

    wastes: int
    draw_count: int
    earns_redeals: bool
    """Whether passes are unlimited. `State.redeals` is then 1 after a removal in this pass, else 0."""
    stock_top_playable: bool
    must_clear_all: bool
    kings_leave: bool
    covered_pairs: bool
    covered_from: Words
    """For each distance, the set of places that have a cover so many places further on."""
    rank_at: Words
    """The rank dealt to each pyramid place."""
    places_of: Words
    """The set of pyramid places dealt each rank."""


class State(NamedTuple):
    pyramid: int
    talon: Planes
    length: int
    """How many cards the talon holds."""
    ends: int
    """Where each waste ends in the talon, a byte each. The first waste's end is the stock's start."""
    redeals: int
    """How many are left."""


@piece
def below(index: int) -> int:
    return (1 << index) - 1


@piece
def waste_end(state: State, waste: int) -> int:
    """Return the index after a waste's top card; the waste starts at the end of the next."""
    return state.ends >> 8 * waste & 255


@piece
def talon_rank(talon: Planes, index: int) -> int:
    ones, twos, fours, eights = talon
    return (
        ones >> index & 1 | (twos >> index & 1) << 1 | (fours >> index & 1) << 2 | (eights >> index & 1) << 3
    )


@piece
def _cut(plane: int, index: int) -> int:
    return plane & below(index) | plane >> 1 & ~below(index)


@piece
def _moved_back(plane: int, index: int, to: int) -> int:
    rest = _cut(plane, index)
    return rest & below(to) | (plane >> index & 1) << to | (rest & ~below(to)) << 1


@piece
def exposed_pyramid(tableau: Tableau, pyramid: int) -> int:
    covered = 0
    for distance in range(1, len(tableau.covered_from)):
        covered |= pyramid >> distance & tableau.covered_from[distance]
    return pyramid & ~covered


@piece
def exposed_talon(tableau: Tableau, state: State) -> int:
    places = 0
    if tableau.stock_top_playable and waste_end(state, 0) < state.length:
        places = 1 << DRAWN_PLACE
    for waste in range(tableau.wastes):
        if waste_end(state, waste) > waste_end(state, waste + 1):
            places |= 1 << WASTE_PLACE + waste
    return places


@piece
def _talon_index(state: State, place: int) -> int:
    return waste_end(state, 0) if place == DRAWN_PLACE else waste_end(state, place - WASTE_PLACE) - 1


@piece
def rank_in(tableau: Tableau, state: State, place: int) -> int:
    if place < DRAWN_PLACE:
        rank: int = tableau.rank_at[place]
        return rank
    return talon_rank(state.talon, _talon_index(state, place))


@piece
def of_rank(tableau: Tableau, state: State, places: int, rank: int) -> int:
    """Return those of the exposed `places` that hold `rank`."""
    found: int = places & tableau.places_of[rank]
    tops = places & ~PYRAMID_PLACES
    while tops:
        if talon_rank(state.talon, _talon_index(state, lowest_bit(tops))) == rank:
            found |= tops & -tops
        tops &= tops - 1
    return found


@piece
def list_removals(tableau: Tableau, state: State, exposed: int, firsts: int, moves: Words) -> int:
    """Write into `moves` each removal from `exposed` that takes one of `firsts`; return how many."""
    count = 0
    while firsts:
        first = lowest_bit(firsts)
        firsts &= firsts - 1
        exposed &= ~(1 << first)
        rank = rank_in(tableau, state, first)
        seconds = 1 << first if rank == KING else of_rank(tableau, state, exposed, KING - rank)
        while seconds:
            moves[count] = first | lowest_bit(seconds) << 6
            count += 1
            seconds &= seconds - 1
    return count


@piece
def list_covered_pairs(tableau: Tableau, pyramid: int, exposed: int, moves: Words, count: int) -> int:
    """Add to the `count` moves each pair of a card and its last cover, if exposed; return the new count."""
    once = twice = 0
    for distance in range(1, len(tableau.covered_from)):
        covered = pyramid >> distance & tableau.covered_from[distance]
        once, twice = once | covered, twice | once & covered
    for distance in range(1, len(tableau.covered_from)):
        cards = pyramid & ~twice & exposed >> distance & tableau.covered_from[distance]
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            if tableau.rank_at[card] + tableau.rank_at[card + distance] == KING:
                moves[count] = card | card + distance << 6
                count += 1
    return count


@piece
def without(state: State, places: int) -> State:
    """Return the state after the cards in the exposed `places` leave."""
    tops = places & ~PYRAMID_PLACES
    state = State(state.pyramid & ~places, state.talon, state.length, state.ends, state.redeals)
    while tops:
        place = lowest_bit(tops)
        tops &= tops - 1
        at = _talon_index(state, place)
        ones, twos, fours, eights = state.talon
        talon = _cut(ones, at), _cut(twos, at), _cut(fours, at), _cut(eights, at)
        # This waste and all that follow it in the talon end one card sooner.
        ends = state.ends - (0x010101 & below(8 * (place - DRAWN_PLACE)))
        state = State(state.pyramid, talon, state.length - 1, ends, state.redeals)
    return state


@piece
def places_in(move: int) -> int:
    return 1 << (move & 63) | 1 << (move >> 6 & 63)


@piece
def can_draw_or_redeal(state: State) -> bool:
    """Tell whether a draw or a redeal is legal."""
    return waste_end(state, 0) < state.length or (state.length > 0 and state.redeals > 0)


@piece
def is_last_pass(tableau: Tableau, state: State) -> bool:
    return state.redeals == 0 and not tableau.earns_redeals


@piece
def after_draw_or_redeal(tableau: Tableau, state: State) -> State:
    """Return the state after a draw or, if the stock is empty, a redeal."""
    start = waste_end(state, 0)
    if start == state.length:
        return State(state.pyramid, state.talon, state.length, 0, state.redeals - 1)
    ones, twos, fours, eights = state.talon
    at = min(start + tableau.draw_count, state.length)
    ends = state.ends + at - start
    for waste in range(1, tableau.wastes):
        for dealt in range(min(tableau.draw_count, state.length - at)):
            to = waste_end(state, waste) + dealt
            ones, twos = _moved_back(ones, at, to), _moved_back(twos, at, to)
            fours, eights = _moved_back(fours, at, to), _moved_back(eights, at, to)
            ends += 0x010101 & below(8 * waste + 8)
            at += 1
    return State(state.pyramid, (ones, twos, fours, eights), state.length, ends, state.redeals)


@piece
def kings_gone(tableau: Tableau, state: State) -> State:
    """Return the state after the Kings that leave by themselves have left."""
    while tableau.kings_leave:
        kings = of_rank(
            tableau, state, exposed_pyramid(tableau, state.pyramid) | exposed_talon(tableau, state), KING
        )
        if not kings:
            break
        state = without(state, kings)
    return state


@piece
def is_won(tableau: Tableau, state: State) -> bool:
    return state.pyramid == 0 and (state.length == 0 or not tableau.must_clear_all)
