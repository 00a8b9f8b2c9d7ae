"""The buttons under a board."""

from discord import ButtonStyle, SelectOption, ui

from bot.chat.core.ids import Do, make_id
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, Part, button
from bot.chat.core.words import card_labels, move_label, text_suits
from bot.play.daily.dailies import DAILY_KEYS
from bot.play.game.game import Game
from bot.play.game.games import moves_on_offer
from bot.play.game.modes import Action, allows
from bot.play.people.standings import Period
from rules import VARIANTS, Move
from rules.moves import DRAW, REDEAL, Place

# With the controls and the rest of the board, this many stay under Discord's 40 components.
# A menu's 25 options take the overflow: there are never more than 42 pairs.
MAX_PAIR_BUTTONS = 20
# A phone would put a fifth on a line by itself.
_CARDS_IN_A_ROW = 4


def playing_buttons(game: Game, find_pairs: bool, hint: Move | None, picked: Place | None) -> list[Part]:
    removals = _cards(game, hint, picked) if find_pairs and not game.is_lesson else _pairs(game, hint)
    return [_controls(game, hint), *removals]


def give_up_button(game: Game) -> list[Button]:
    """It has a row of its own, last: beside Draw, a phone would wrap it in among the pairs."""
    return [button("Give up", Do.ASK_GIVE_UP, game.id, game.revision)] if allows(game, Action.GIVE_UP) else []


def ending_buttons(game: Game, reply: Reply) -> list[Part]:
    if game.is_lesson:
        return [[button("Play a full game", Do.LEAVE_LESSON, style=PRIMARY)]]
    first = [button("New game", Do.NEXT, game.id, style=PRIMARY)]
    if allows(game, Action.SHARE):
        other = next(key for key in DAILY_KEYS if key != game.key)
        first = [button("Share", Do.SHARE, game.id, style=PRIMARY)]
        if reply.server_id:
            first.append(button("Leaderboard", Do.TABLE, game.key, Period.TODAY, 0))
        first += [
            button(f"Daily {VARIANTS[other].name}", Do.DAILY, other),
            button("New game", Do.NEXT, game.id),
        ]
    if allows(game, Action.RETRY):
        first.append(button("Retry this deal", Do.RETRY, game.id))
    second = [button("Review", Do.REVIEW, game.id)]
    if allows(game, Action.REVEAL):
        second.append(button("Watch", Do.WATCH, game.id))
    if allows(game, Action.UNDO):
        second.append(_undo(game))
    return [first, second]


def _controls(game: Game, hint: Move | None) -> list[Button]:
    position, at = game.position, (game.id, game.revision)
    move = REDEAL if not position.stock and position.pass_number < position.variant.passes else DRAW
    style = SUCCESS if move == hint else PRIMARY
    row = [
        button(
            move_label(position, move), Do.MOVE, *at, move, style=style, enabled=move in moves_on_offer(game)
        )
    ]
    if game.is_lesson:
        row.append(button("Skip", Do.LEAVE_LESSON))
    if allows(game, Action.HINT):
        row += [_undo(game), button("Hint", Do.HINT, *at)]
    return row


def _undo(game: Game) -> Button:
    return button(
        "Undo", Do.BACK, game.id, game.revision, len(game.played) - 1, enabled=allows(game, Action.UNDO)
    )


def _pairs(game: Game, hint: Move | None) -> list[Part]:
    position, at = game.position, (game.id, game.revision)
    moves = [move for move in moves_on_offer(game) if move.places]
    buttons = [
        button(move_label(position, move), Do.MOVE, *at, move, style=_style(move == hint or game.is_lesson))
        for move in moves[:MAX_PAIR_BUTTONS]
    ]
    options = [
        SelectOption(label=text_suits(move_label(position, move)), value=str(move))
        for move in moves[MAX_PAIR_BUTTONS:]
    ]
    menu: Part = ui.Select(custom_id=make_id(Do.MOVE, *at), placeholder="More pairs", options=options)
    return [buttons, menu if options else None]


def _cards(game: Game, hint: Move | None, picked: Place | None) -> list[Part]:
    """One button a free card. The card picked first travels in the ids, so it is no part of the game."""
    at = game.id, game.revision

    def card_button(place: Place, label: str) -> Button:
        if picked is None:
            return button(label, Do.PICK, *at, place, style=_style(hint is not None and place in hint.places))
        return button(label, Do.PAIR, *at, picked, place, style=_style(place == picked))

    cards = [card_button(place, label) for place, label in card_labels(game.position).items()]
    return [cards[first : first + _CARDS_IN_A_ROW] for first in range(0, len(cards), _CARDS_IN_A_ROW)]


def _style(marked: bool) -> ButtonStyle:
    return SUCCESS if marked else ButtonStyle.secondary
