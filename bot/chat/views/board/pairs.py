"""The buttons that take cards, in a bounded number of rows."""

from discord import ButtonStyle, SelectOption, ui

from bot.chat.core.cards import card_labels, covered_labels, move_label
from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, Part, button
from bot.chat.views.board.controls import moving
from bot.chat.views.board.modes import view_of
from bot.chat.views.choices.games import MAX_CHOICES
from bot.chat.views.fitting import in_rows
from bot.language import _
from bot.play.game.game import Game
from bot.storage.people.records import Preferences
from rules import Move
from rules.autoplay import finish
from rules.moves import Place


def usual_rows(game: Game, preferences: Preferences) -> int:
    """Return how many rows a game's board reserves for the buttons that take cards.

    A position with many of them may take one more row, from the room for the text below.
    """
    if view_of(game).guided_move(game):
        return 1
    if not game.variant.has_stock:
        return 5
    return 4 if preferences.find_pairs and game.variant.decks > 1 else 3


def pair_rows(
    game: Game,
    preferences: Preferences,
    advised: Move | None,
    picked: Place | None,
    offers: list[Button],
    most: int,
) -> list[Part]:
    """Return up to `most` rows: `offers`, the buttons that fit, and menus for the rest."""
    finding = preferences.find_pairs and not view_of(game).guided_move(game)
    buttons = _cards(game, advised, picked) if finding else _pairs(game, preferences, advised)
    if game.autoplays(preferences) and finish(game.position):
        offers = [button(_("Finish"), Do.FINISH, game.id, game.revision, style=SUCCESS), *offers]
    first = in_rows(offers)
    # If there are only one or two buttons, give each its own row, where they are easiest to tell apart.
    rows = [[each] for each in buttons] if len(first) + len(buttons) <= min(2, most) else in_rows(buttons)
    if len(first) + len(rows) <= most or len(rows) <= 1:
        return [*first, *rows]
    # Not all fit, so some go into a menu. Highlighted buttons come first, so that they stay buttons.
    rows = in_rows(sorted(buttons, key=lambda each: each.style is ButtonStyle.secondary))
    kept = max(1 if advised and advised.places else 0, most - len(first) - 1)
    if sum(map(len, rows[kept:])) > MAX_CHOICES:
        kept = max(0, kept - 1)
    rest = [each for row in rows[kept:] for each in row]
    placeholder = _("More cards") if finding else _("More pairs")
    menus = [_menu(rest[at : at + MAX_CHOICES], placeholder) for at in range(0, len(rest), MAX_CHOICES)]
    return [*first, *rows[:kept], *menus]


def _menu(buttons: list[Button], placeholder: str) -> Part:
    """Turn buttons into a menu.

    Their ids differ only in the last argument. The menu takes the shared part as its id, and `route` appends
    the chosen value to it.
    """
    ids = [str(each.custom_id).rpartition(":") for each in buttons]
    options = [SelectOption(label=str(b.label), value=id_[2]) for b, id_ in zip(buttons, ids, strict=True)]
    return ui.Select(custom_id=ids[0][0], placeholder=placeholder, options=options)


def _pairs(game: Game, preferences: Preferences, advised: Move | None) -> list[Button]:
    action, at = moving(game, preferences), (game.id, game.revision)
    return [
        button(move_label(game.position, move), action, *at, move, style=_style(move == advised))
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

    def card_button(place: Place, label: str) -> Button:
        style = PRIMARY if place == picked else _style(advised is not None and place in advised.places)
        if picked is None:
            return button(label, Do.PICK, *at, place, style=style)
        return button(label, Do.PAIR, *at, picked, place, style=style)

    return [card_button(place, label) for place, label in labels.items()]


def _style(marked: bool) -> ButtonStyle:
    return SUCCESS if marked else ButtonStyle.secondary
