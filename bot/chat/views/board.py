"""The board message: status, picture, buttons, then any note.

Whatever changes in length comes last, so that Draw stays under the player's thumb.
"""

from bot.chat.core.cards import PAIRS
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, GOLD, GREEN, PRIMARY, RED, SUCCESS, Audience, Part, Screen, button
from bot.chat.core.words import lines
from bot.chat.views.board_buttons import give_up_button, looking_back_buttons, playing_buttons
from bot.chat.views.hints import hint_parts
from bot.chat.views.modes import view_of
from bot.chat.views.pictures import board_picture
from bot.language import _
from bot.play.game.game import Game
from bot.play.game.modes import Status
from rules.moves import Place


async def board(reply: Reply, game: Game, *, note: str | None = None, picked: Place | None = None) -> Screen:
    """Return a game as it stands. `picked` is the first card of a pair that the player is finding."""
    if game.over:
        return await _ending(reply, game, note)
    view = view_of(game)
    advised = view.guided_move(game) or (game.hint.move if game.hint else None)
    marked = [mark for mark in (advised, picked) if mark is not None]
    parts = [
        view.status(game),
        await board_picture(game.position, reply.preferences, marked),
        *playing_buttons(game, reply.preferences.find_pairs, advised, picked),
        note,
        *hint_parts(game),
        None if reply.preferences.lesson_offered or view.guided_move(game) else _lesson_offer(game),
        lines(f"-# {PAIRS}", await view.notes(reply, game)),
        give_up_button(game),
    ]
    return Screen(parts, GOLD, _audience(game))


async def giving_up(reply: Reply, game: Game) -> Screen:
    """Return the board with the question in place of its buttons."""
    view = view_of(game)
    choices = [
        button(_("Keep playing"), Do.BOARD, game.id, style=PRIMARY),
        button(_("Yes, give up"), Do.GIVE_UP, game.id, game.revision, style=DANGER),
    ]
    parts: list[Part] = [
        view.status(game),
        await board_picture(game.position, reply.preferences),
        " ".join(filter(None, (_("**Give up this game?**"), view.cost_of_giving_up(game)))),
        choices,
        lines(f"-# {PAIRS}", await view.notes(reply, game)),
    ]
    return Screen(parts, GOLD, _audience(game))


async def call_up(reply: Reply, game: Game, note: str | None = None) -> None:
    """Show a game that the player has asked for in a new message, and make it their latest."""
    await reply.services.games.touch(game)
    if member := reply.member:
        await game.mode.opened_by(game, member)
    await reply.send(await board(reply, game, note=note))


async def _ending(reply: Reply, game: Game, note: str | None) -> Screen:
    view = view_of(game)
    if game.played and not reply.preferences.lesson_offered:
        await reply.change_preferences(lesson_offered=True)
    parts = [
        await view.ending(reply, game),
        await board_picture(game.position, reply.preferences, stopped=game.position.outcome == "playing"),
        *await view.next_steps(reply, game),
        looking_back_buttons(game),
        note,
        await view.ending_notes(reply, game),
    ]
    return Screen(parts, GREEN if game.status == Status.WON else RED, _audience(game))


def _lesson_offer(game: Game) -> Part:
    return [
        button(_("New? Learn to play"), Do.LESSON, game.key, game.id, style=SUCCESS),
        button(_("No lesson"), Do.NO_LESSON, game.id),
    ]


def _audience(game: Game) -> Audience:
    return Audience.PLAYER if game.private else Audience.ONLOOKERS
