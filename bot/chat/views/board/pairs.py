"""The buttons that take cards."""

from math import ceil

from discord import ButtonStyle, SelectOption, ui

from bot.chat.core.cards import button_label, card_labels, covered_labels
from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, ROW_WIDTH, Button, Part, button
from bot.chat.views.board.controls import moving
from bot.chat.views.board.modes import view_of
from bot.chat.views.choices.games import MAX_CHOICES
from bot.language import _
from bot.play.game.game import Game
from bot.storage.people.records import Preferences
from rules import Move
from rules.moves import Place

_PAIRS_IN_A_ROW = 3
_MOST_PAIR_BUTTONS = 9
_BESIDE_A_MENU = 6


def pair_rows(game: Game, preferences: Preferences, advised: Move | None, picked: Place | None) -> list[Part]:
    if preferences.find_pairs and not view_of(game).guided_move(game):
        return _spread(_cards(game, advised, picked), ROW_WIDTH)
    buttons = _pairs(game, preferences, advised)
    if len(buttons) <= _MOST_PAIR_BUTTONS:
        # Most turns of a game with a stock fit one row, and most of Giza's fit two. Using that many whenever
        # there are enough pairs keeps the picture from jumping.
        return _spread(buttons, _PAIRS_IN_A_ROW, usual_rows=1 if game.variant.has_stock else 2)
    buttons.sort(key=lambda each: each.style is not PRIMARY)
    # The rare turn that needs a second menu gives up a row of buttons for it.
    kept = _BESIDE_A_MENU if len(buttons) <= _BESIDE_A_MENU + MAX_CHOICES else _PAIRS_IN_A_ROW
    menus = [_menu(buttons[at : at + MAX_CHOICES]) for at in range(kept, len(buttons), MAX_CHOICES)]
    return [*_spread(buttons[:kept], _PAIRS_IN_A_ROW), *menus]


def _spread(buttons: list[Button], most_in_a_row: int, usual_rows: int = 1) -> list[Part]:
    """Share the buttons evenly among their rows."""
    count = len(buttons)
    rows = max(min(usual_rows, count), ceil(count / most_in_a_row))
    return [buttons[ceil(row * count / rows) : ceil((row + 1) * count / rows)] for row in range(rows)]


def _menu(buttons: list[Button]) -> Part:
    """Turn buttons into a menu.

    Their ids differ only in the last argument. The menu takes the shared part as its id, and `route` appends
    the chosen value to it.
    """
    ids = [each.custom_id.rpartition(":") for each in buttons]
    options = [SelectOption(label=b.label, value=id_[2]) for b, id_ in zip(buttons, ids, strict=True)]
    return ui.Select(custom_id=ids[0][0], placeholder=_("More pairs"), options=options)


def _pairs(game: Game, preferences: Preferences, advised: Move | None) -> list[Button]:
    action, at = moving(game, preferences), (game.id, game.revision)
    return [
        button(button_label(game.position, move), action, *at, move, style=_style(move == advised))
        for move in game.moves_on_offer
        if move.places
    ]


def _cards(game: Game, advised: Move | None, picked: Place | None) -> list[Button]:
    """Return a button for each free card, for a player who finds the pairs themselves.

    The card picked first is kept in the buttons' ids, so picking it does not change the stored game.
    """
    at, labels = (game.id, game.revision), card_labels(game.position)
    if picked:
        # Offer every card that only the picked one covers. Offering just those that make 13 would give the
        # pair away.
        labels |= covered_labels(game.position, picked)

    # A hint marks one card at a time: first the one that is surely free, and then its partner.
    hinted = [place for place in reversed(advised.places) if place != picked] if advised else []
    marked = hinted[0] if hinted and advised and picked in (None, *advised.places) else picked

    def card_button(place: Place, label: str) -> Button:
        style = _style(place == marked)
        if picked is None:
            return button(label, Do.PICK, *at, place, style=style)
        return button(label, Do.PAIR, *at, picked, place, style=style)

    return [card_button(place, label) for place, label in labels.items()]


def _style(marked: bool) -> ButtonStyle:
    return PRIMARY if marked else ButtonStyle.secondary
