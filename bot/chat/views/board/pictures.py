"""A position as a player likes it, which is a picture or words, and the film of a game."""

from collections.abc import Callable, Sequence
from functools import partial

from isal.isal_zlib import crc32

from bot.chat.core.screen import Picture
from bot.chat.views.board.describe import Shown, Taken, alt_text, text_board
from bot.language import _, current
from bot.play.base.worker import Worker
from bot.play.game.spoilers import Recording
from bot.render import render_board
from bot.render.board.replay import render_replay
from bot.render.paint.themes import DEFAULT_THEME, THEMES
from bot.storage.people.records import Preferences
from rules import Move, Position
from rules.moves import Place


def theme_of(preferences: Preferences) -> str:
    return preferences.theme if preferences.theme and preferences.theme in THEMES else DEFAULT_THEME


def board_picture(
    position: Position,
    preferences: Preferences,
    highlights: Sequence[Move | Place] = (),
    *,
    mistakes: Sequence[Move] = (),
    stopped: bool = False,
    went_by: Taken = (),
    stars: int | None = None,
    tally: bool = True,
    links: bool = True,
    named: Sequence[Place] = (),
    render: Callable[..., bytes] | None = None,
) -> Picture | str:
    """The options are those of `render_board` and `text_board`. Words need no mark on a `named` card."""
    shown = Shown(went_by, highlights, mistakes, stopped, stars, tally, links)
    if preferences.text_board:
        return text_board(position, shown)
    render = render or render_board
    draw = partial(render, position, theme_of(preferences), highlights, mistakes=mistakes, named=named)
    draw = partial(draw, stopped=stopped, went_by=went_by, stars=stars, tally=tally, links=links)
    return board_file(draw(four_colour=preferences.four_colour), alt_text(position, shown))


def board_file(data: bytes, alt: str) -> Picture:
    # Named for its content, so that no client can show a cached older board.
    return Picture(data, f"board-{crc32(data):08x}.png", alt)


async def film(worker: Worker, preferences: Preferences, replay: Recording) -> Picture:
    """Have a replay drawn. This waits for the worker, so a handler calls it before it makes its screen."""
    start, moves = replay.deal.start, replay.moves
    # In the worker: a hundred frames would cost the gateway seconds and a great deal of memory.
    draw = partial(render_replay, start, moves, theme_of(preferences), four_colour=preferences.four_colour)
    data = await worker.run(partial(draw, language=current()), preferences.player_id)
    return Picture(data, "replay.gif", _("The game, replayed move by move."))
