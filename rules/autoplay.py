"""Moves that play themselves: those that leave nothing to decide. Neither function reads a face-down card."""

from rules.cards import KING
from rules.moves import DRAWN, Line, Move, Place
from rules.position import Outcome, Position

# `finish` runs on every tap, so it gives up on an ending with more positions than this.
MOST_POSITIONS = 400


def forced_moves(position: Position) -> Line:
    """Return the moves up to the next real choice: each the only legal one, or a King that costs nothing."""
    line = []
    while move := _forced_move(position):
        line.append(move)
        position = position.play(move)
    return tuple(line)


def finish(position: Position) -> Line:
    """Return the shortest win if no card is face down and every way on wins, or else no moves."""
    if position.face_down:
        return ()
    return _sure_win(position, {}) or ()


def _forced_move(position: Position) -> Move | None:
    legal = position.legal_moves()
    if len(legal) == 1:
        return legal[0]
    kings = (place for place, card in position.exposed.items() if card.rank == KING)
    return next((Move.remove(place) for place in kings if legal and _costs_nothing(position, place)), None)


def _costs_nothing(position: Position, king: Place) -> bool:
    """Tell whether taking a free King now can cost no win, no card and no move, whatever the stock holds."""
    variant = position.variant
    if variant.passes is None and variant.wastes > 1:
        return False  # Kept for later, any King earns a pass with the cards in a new order.
    if king.zone == "p":
        return True  # Every win takes it, and taking it only frees cards.
    if not variant.must_clear_all:
        return False  # A win may leave it behind, and be a move shorter.
    if variant.wastes == variant.draw_count == 1:
        return True  # The other cards come up one by one, with it or without.
    # Where a draw deals several cards, a gap in the stock changes where all later ones land.
    return king != DRAWN and not position.can_redeal_later


def _sure_win(position: Position, known: dict[Position, Line]) -> Line | None:
    """Return the shortest win, or None as soon as one line loses or `known` is full."""
    if position.outcome is not Outcome.PLAYING:
        return () if position.outcome is Outcome.WON else None
    if line := known.get(position):
        return line
    if len(known) >= MOST_POSITIONS:
        return None
    known[position] = ()  # Counted on the way down, which bounds the depth too.
    wins = []
    for move in reversed(position.legal_moves()):  # Drawing first, as that is the quickest way to lose.
        rest = _sure_win(position.play(move), known)
        if rest is None:
            return None
        wins.append((move, *rest))
    known[position] = line = min(reversed(wins), key=len)
    return line
