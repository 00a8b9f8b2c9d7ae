"""The search kernel: from one layer of states to the next.

A *step* is some draws and then one move, followed by the pyramid Kings it exposes. A *link* records how a
state was reached: the parent's row, the draws and the move.
"""

from rules.cards import KING
from rules.solver.kernels.jit import Words, count_bits, kernel, lowest_bit, piece
from rules.solver.kernels.layer import (
    BOUND,
    COST,
    LINK,
    NEEDLESS,
    OVERFLOWED,
    SIZE,
    WINNING_LINK,
    Layer,
    find_room,
    keeps_order,
    read_row,
    stops_at_every_card,
    write_row,
)
from rules.solver.kernels.outlook import Matchings, Weights, assess
from rules.solver.kernels.state import (
    DRAW_OR_REDEAL,
    DRAWN_PLACE,
    State,
    Tableau,
    after_draw_or_redeal,
    can_draw_or_redeal,
    exposed_pyramid,
    exposed_talon,
    is_last_pass,
    is_won,
    kings_gone,
    list_covered_pairs,
    list_removals,
    of_rank,
    places_in,
    without,
)

DRAWS_SHIFT, PARENT_SHIFT = 12, 20
_DRAWN = 1 << DRAWN_PLACE


@piece
def _forced_kings(tableau: Tableau, state: State, tops: int) -> int:
    """Return the exposed talon Kings that it cannot be wrong to take now.

    A King that must go anyway pairs with nothing and only blocks, so sooner is never worse. Assumes that
    every card must go, and that the gap moves no later card to another waste or another place in a draw.
    """
    if not tableau.must_clear_all or tableau.kings_leave:
        return 0
    if stops_at_every_card(tableau):
        return of_rank(tableau, state, tops, KING)
    return of_rank(tableau, state, tops & ~_DRAWN, KING) if is_last_pass(tableau, state) else 0


@piece
def _list_moves(tableau: Tableau, state: State, in_pyramid: int, has_drawn: bool, moves: Words) -> int:
    """Write into `moves` the moves that may end a step here; return how many."""
    tops = exposed_talon(tableau, state)
    firsts = in_pyramid | tops
    if has_drawn:
        # After a draw, only moves that use a card outside the layout are worth trying: any other could have
        # come before the draw, with the same result. This assumes `keeps_order`, under which a redeal earned
        # by playing it later would only repeat a pass. Where every card is the drawn card once, a move with
        # the waste's top can be left out too, since it was tried when that card was drawn.
        firsts = tops & _DRAWN if stops_at_every_card(tableau) else tops
    kings = 0 if has_drawn else _forced_kings(tableau, state, tops)
    count = list_removals(
        tableau, state, in_pyramid | tops, 1 << lowest_bit(kings) if kings else firsts, moves
    )
    if tableau.covered_pairs and not kings and not has_drawn:
        count = list_covered_pairs(tableau, state.pyramid, in_pyramid, moves, count)
    if not kings and not keeps_order(tableau) and can_draw_or_redeal(state):
        moves[count] = DRAW_OR_REDEAL
        count += 1
    return count


@piece
def _draws_on(tableau: Tableau, state: State, start: State) -> bool:
    """Tell whether a step that began at `start` has a reason to draw once more."""
    if not keeps_order(tableau) or not can_draw_or_redeal(state):
        return False
    if not stops_at_every_card(tableau):
        # The next pass may show other cards than this one, but the pass after it would repeat it.
        return state.redeals == start.redeals or state.ends < state.length
    # Taking a drawn King costs the same one move as drawing past it, and leaves it in nobody's way.
    if of_rank(tableau, state, exposed_talon(tableau, state) & _DRAWN, KING):
        return False
    # After a full round the same cards come up again, with a redeal less.
    return state.redeals == start.redeals or state.ends < start.ends


@piece
def _after(tableau: Tableau, state: State, move: int) -> tuple[State, int]:
    """Return the state after `move` and the pyramid Kings it exposes, and how many moves those are.

    Every win takes each pyramid King, and taking it at once only exposes other cards sooner. Assumes that
    losing a cover forbids no move, which holds for covered pairs too, and that a King is not worth keeping
    to earn a redeal with, which holds if `keeps_order`. Then every step ends in a removal, which earns one.
    """
    state = kings_gone(
        tableau,
        after_draw_or_redeal(tableau, state) if move == DRAW_OR_REDEAL else without(state, places_in(move)),
    )
    if tableau.earns_redeals:
        state = State(state.pyramid, state.talon, state.length, state.ends, 1)
    moves = 1
    while not tableau.kings_leave:
        kings = exposed_pyramid(tableau, state.pyramid) & tableau.places_of[KING]
        if not kings:
            break
        state = State(state.pyramid & ~kings, state.talon, state.length, state.ends, state.redeals)
        moves += count_bits(kings)
    return state, moves


@piece
def _offer(
    tableau: Tableau,
    matchings: Matchings,
    weights: Weights,
    layer: Layer,
    state: State,
    moves: int,
    link: int,
) -> None:
    """Note a win, or add the state to the layer unless it is needless, dead or too far from winning."""
    if is_won(tableau, state):
        if moves < layer.tally[BOUND]:
            layer.tally[BOUND], layer.tally[WINNING_LINK] = moves, link
        return
    slot, row = find_room(tableau, layer, state, moves)
    if row == NEEDLESS:
        return
    alive, fewest_left, cost = assess(tableau, matchings, weights, state)
    if not alive or moves + fewest_left >= layer.tally[BOUND]:
        return
    if row == len(layer.rows):
        layer.tally[OVERFLOWED] = True
        return
    layer.slots[slot] = row
    layer.tally[SIZE] = max(layer.tally[SIZE], row + 1)
    write_row(layer.rows, row, state, moves)
    layer.rows[row, LINK], layer.rows[row, COST] = link, cost


@kernel
def expand(
    tableau: Tableau,
    matchings: Matchings,
    weights: Weights,
    parents: Words,
    first: int,
    last: int,
    layer: Layer,
    moves: Words,
) -> None:
    """Offer `layer` every state that is one step from the parents in rows `first` to `last`, exclusive."""
    for parent in range(first, last):
        start, played = read_row(parents, parent)
        in_pyramid = exposed_pyramid(tableau, start.pyramid)
        state, draws = start, 0
        while True:
            for choice in range(_list_moves(tableau, state, in_pyramid, draws > 0, moves)):
                child, more = _after(tableau, state, moves[choice])
                link = parent << PARENT_SHIFT | draws << DRAWS_SHIFT | moves[choice]
                _offer(tableau, matchings, weights, layer, child, played + draws + more, link)
            if not _draws_on(tableau, state, start):
                break
            state, draws = after_draw_or_redeal(tableau, state), draws + 1
