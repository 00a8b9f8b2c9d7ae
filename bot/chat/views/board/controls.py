"""Draw and its neighbours, and the buttons that look back on a game."""

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, button
from bot.chat.views.board.modes import view_of
from bot.chat.views.fitting import fit_a_row, in_rows
from bot.language import _
from bot.play.game.actions import Action
from bot.play.game.game import Game
from bot.storage.people.records import Preferences
from rules import Move
from rules.moves import DRAW, REDEAL
from rules.solver import Verdict


def control_rows(game: Game, preferences: Preferences, advised: Move | None) -> list[list[Button]]:
    """Return the rows of controls, with Draw first in the last row.

    A button that would not fit beside both "Draw" and "Redeal" goes in a row above, so the rows stay the same
    when that label changes.
    """
    position, at = game.position, (game.id, game.revision)
    others = list(view_of(game).controls(game))
    if game.allows(Action.HINT):
        others += [_undo(game), button(_("Hint"), Do.HINT, *at)]
    if not game.variant.has_stock:
        return in_rows(others)
    move = REDEAL if not position.stock and position.pass_number != game.variant.passes else DRAW
    style, enabled = SUCCESS if move == advised else PRIMARY, move in game.moves_on_offer
    row = [
        button(move_label(position, move), moving(game, preferences), *at, move, style=style, enabled=enabled)
    ]
    labels = [_("Draw")] if game.variant.passes == 1 else [_("Draw"), _("Redeal")]
    while others and all(fit_a_row([label, *(b.label for b in (*row[1:], others[0]))]) for label in labels):
        row.append(others.pop(0))
    return [*in_rows(others), row]


def moving(game: Game, preferences: Preferences) -> Do:
    """The action of a button that makes a move."""
    return Do.TURN if game.autoplays(preferences) else Do.MOVE


def looking_back_buttons(game: Game) -> list[Button]:
    row = [button(_("Review"), Do.REVIEW, game.id)] if game.allows(Action.REVIEW) else []
    if game.allows(Action.REVEAL) and game.played:
        row.append(button(_("Watch"), Do.WATCH, game.id))
    elif game.allows(Action.REVEAL) and game.deal.verdict != Verdict.UNWINNABLE:
        row.append(button(_("Watch the solution"), Do.WATCH_SOLUTION, game.id))
    return [*row, _undo(game)] if game.allows(Action.UNDO) else row


def _undo(game: Game) -> Button:
    return button(_("Undo"), Do.UNDO, game.id, game.revision, enabled=game.allows(Action.UNDO))
