"""The buttons under a board."""

from discord import ButtonStyle, SelectOption, ui

from bot.chat.core.cards import card_labels, move_label
from bot.chat.core.ids import Do, make_id
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, Part, button
from bot.chat.core.words import text_suits
from bot.chat.views.modes import view_of
from bot.language import _
from bot.play.game.game import Game
from bot.play.game.modes import Action
from rules import Move
from rules.moves import DRAW, REDEAL, Place
from rules.solver import Verdict

# With the controls and the rest of the board, this many stay under Discord's 40 components.
# A menu's 25 options take the overflow: there are never more than 42 pairs.
MAX_PAIR_BUTTONS = 20
# A phone would put a fifth on a line by itself.
_CARDS_IN_A_ROW = 4


def playing_buttons(game: Game, find_pairs: bool, hint: Move | None, picked: Place | None) -> list[Part]:
    removals = (
        _cards(game, hint, picked)
        if find_pairs and not view_of(game).guided_move(game)
        else _pairs(game, hint)
    )
    return [_controls(game, hint), *removals]


def give_up_button(game: Game) -> list[Button]:
    """It has a row of its own, last: beside Draw, a phone would wrap it in among the pairs."""
    return (
        [button(_("Give up"), Do.ASK_GIVE_UP, game.id, game.revision)] if game.allows(Action.GIVE_UP) else []
    )


def looking_back_buttons(game: Game) -> list[Button]:
    row = [button(_("Review"), Do.REVIEW, game.id)] if game.allows(Action.REVIEW) else []
    if game.allows(Action.REVEAL) and game.played:
        row.append(button(_("Watch"), Do.WATCH, game.id))
    elif game.allows(Action.REVEAL) and game.deal.verdict != Verdict.UNWINNABLE:
        row.append(button(_("Watch the solution"), Do.WATCH_SOLUTION, game.id))
    return [*row, _undo(game)] if game.allows(Action.UNDO) else row


def _controls(game: Game, hint: Move | None) -> list[Button]:
    position, at = game.position, (game.id, game.revision)
    move = REDEAL if not position.stock and position.pass_number != position.variant.passes else DRAW
    style = SUCCESS if move == hint else PRIMARY
    row = [
        button(
            move_label(position, move), Do.MOVE, *at, move, style=style, enabled=move in game.moves_on_offer
        )
    ]
    row += view_of(game).controls(game)
    if game.allows(Action.HINT):
        row += [_undo(game), button(_("Hint"), Do.HINT, *at)]
    return row


def _undo(game: Game) -> Button:
    return button(
        _("Undo"), Do.BACK, game.id, game.revision, len(game.played) - 1, enabled=game.allows(Action.UNDO)
    )


def _pairs(game: Game, hint: Move | None) -> list[Part]:
    position, at = game.position, (game.id, game.revision)
    moves = [move for move in game.moves_on_offer if move.places]
    buttons = [
        button(move_label(position, move), Do.MOVE, *at, move, style=_style(move == hint))
        for move in moves[:MAX_PAIR_BUTTONS]
    ]
    options = [
        SelectOption(label=text_suits(move_label(position, move)), value=str(move))
        for move in moves[MAX_PAIR_BUTTONS:]
    ]
    menu: Part = ui.Select(custom_id=make_id(Do.MOVE, *at), placeholder=_("More pairs"), options=options)
    return [buttons, menu if options else None]


def _cards(game: Game, hint: Move | None, picked: Place | None) -> list[Part]:
    """One button a free card. The card picked first travels in the ids, so it is no part of the game."""
    at = game.id, game.revision

    def card_button(place: Place, label: str) -> Button:
        style = PRIMARY if place == picked else _style(hint is not None and place in hint.places)
        if picked is None:
            return button(label, Do.PICK, *at, place, style=style)
        return button(label, Do.PAIR, *at, picked, place, style=style)

    cards = [card_button(place, label) for place, label in card_labels(game.position).items()]
    return [cards[first : first + _CARDS_IN_A_ROW] for first in range(0, len(cards), _CARDS_IN_A_ROW)]


def _style(marked: bool) -> ButtonStyle:
    return SUCCESS if marked else ButtonStyle.secondary
