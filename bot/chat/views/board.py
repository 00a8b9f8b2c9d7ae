"""The board message: status, picture, buttons, then any note.

Whatever changes in length comes last, so that Draw stays under the player's thumb.
"""

from collections.abc import Sequence
from functools import partial

from bot.chat.core.reply import Reply
from bot.chat.core.screen import GOLD, GREEN, RED, Part, Picture, Screen, paint
from bot.chat.core.words import PAIRS, count, dotted, game_name, lines, moment, move_label, plain, short_date
from bot.chat.views.board_buttons import ending_buttons, give_up_button, playing_buttons
from bot.chat.views.describe import alt_text, text_board
from bot.play.game.advice import known_solution
from bot.play.game.game import Game, Status
from bot.play.game.games import moves_on_offer
from bot.play.game.lessons import STEPS
from bot.play.game.modes import Action, allows
from bot.render import render_board
from bot.render.themes import DEFAULT_THEME, THEMES
from bot.storage.records import Preferences
from rules import Move, Position
from rules.moves import Place
from rules.solver import Verdict

_SHORT_TITLE = 8
_PROOF: dict[str, str] = {
    Verdict.WINNABLE: "Proven winnable",
    Verdict.UNWINNABLE: "Cannot be won: play for score",
    Verdict.UNKNOWN: "Not proven winnable",
}


async def show_board(
    reply: Reply,
    game: Game,
    *,
    note: str | None = None,
    hint: Move | None = None,
    picked: Place | None = None,
    buttons: Sequence[Part] = (),
    extra: Sequence[Part] = (),
    fresh: bool = False,
) -> None:
    """Show a game in place of the clicked message, or in a new one after a command or if `fresh`.

    `buttons` replace the usual ones; `extra` parts follow the note.
    """
    preferences = await reply.services.players.preferences(reply.player_id)
    marked = moves_on_offer(game) if game.is_lesson else [mark for mark in (hint, picked) if mark is not None]
    stopped = game.over and game.position.outcome == "playing"
    picture = await board_picture(game.position, preferences, marked, stopped=stopped)
    if game.over:
        accent = GREEN if game.status == Status.WON else RED
        footer = _ending_footer(game, reply)
        screen = Screen([_ending(game), picture, *ending_buttons(game, reply), footer], accent)
    else:
        way_out = None if buttons else give_up_button(game)
        buttons = buttons or playing_buttons(game, preferences.find_pairs, hint, picked)
        screen = Screen([_status(game), picture, *buttons, note, *extra, _footer(game, reply), way_out], GOLD)
    new_message = fresh or reply.interaction.message is None
    private = game.private or (new_message and await practice_is_private(reply))
    await (reply.send if new_message else reply.replace)(screen, private=private)


async def practice_is_private(reply: Reply) -> bool:
    return (
        reply.server_id is not None and (await reply.services.servers.get(reply.server_id)).private_practice
    )


def theme_of(preferences: Preferences) -> str:
    return preferences.theme if preferences.theme and preferences.theme in THEMES else DEFAULT_THEME


async def board_picture(
    position: Position,
    preferences: Preferences,
    highlights: Sequence[Move | Place] = (),
    *,
    mistakes: Sequence[Move] = (),
    stopped: bool = False,
) -> Picture | str:
    """Return a position as this player likes it: a picture, or the text board."""
    if preferences.text_board:
        marks = (
            move_label(position, Move.remove(mark) if isinstance(mark, Place) else mark)
            for mark in highlights
        )
        return lines(text_board(position), f"Marked: {', '.join(marks)}." if highlights else None)
    draw = partial(render_board, position, theme_of(preferences), highlights, mistakes=mistakes)
    data = await paint(partial(draw, four_colour=preferences.four_colour, stopped=stopped))
    # Named for its content, so that no client can show a cached older board.
    return Picture(data, f"board-{hash(data) & 0xFFFFFFFF:08x}.png", alt_text(position))


def title(game: Game) -> str:
    if game.day:
        return f"{'Daily' if game.ranked else 'Past daily'} {game.variant.name}"
    return game_name(game.variant)


def against_par(game: Game) -> str:
    return count(len(game.played), "move") + (f" (par {game.par})" if game.par else "")


def _status(game: Game) -> str:
    if game.is_lesson:
        return lines(
            f"**First game** · step {len(game.played) + 1} of {len(STEPS)}", STEPS[len(game.played)].teaching
        )
    # Beside a long name, a phone would wrap the count at some move, and the buttons would jump.
    return (dotted if len(title(game)) <= _SHORT_TITLE else lines)(f"**{title(game)}**", against_par(game))


def _ending(game: Game) -> str:
    if game.is_lesson:
        won = game.status == Status.WON
        return (
            "**You won!** That is all there is to it. A full game has 7 rows."
            if won
            else "**First game** · skipped"
        )
    outcomes: dict[str, str] = {
        Status.WON: "🏆 You won!",
        Status.LOST: "You lost",
        Status.GAVE_UP: "You gave up",
    }
    position, shortest = game.position, len(known_solution(game))
    return lines(
        dotted(f"**{outcomes.get(game.status, 'The day closed')}**", title(game)),
        dotted(f"Score {position.score}", f"{count(position.cards_left, 'card')} left"),
        against_par(game),
        f"Shortest win known: {shortest} moves"
        if game.status == Status.WON and allows(game, Action.REVEAL)
        else None,
        f"**{count(game.result.points, 'point')}** for {short_date(game.day)}"
        if game.ranked and game.day
        else None,
    )


def _footer(game: Game, reply: Reply) -> str:
    closing = f"-# One ranked try. Closes {moment(game.closes_at)}" if game.closes_at else None
    return lines(f"-# {PAIRS}", _deal_line(game, reply), closing)


def _ending_footer(game: Game, reply: Reply) -> str:
    opening = (
        f"-# Full review and replays open {moment(game.closes_at)}, with `/daily date`"
        if game.closes_at and game.secret
        else None
    )
    return lines(_deal_line(game, reply), opening)


def _deal_line(game: Game, reply: Reply) -> str | None:
    if game.is_lesson:
        return None
    grade = dotted(
        game.difficulty and game.difficulty.capitalize(), _PROOF[game.verdict], "Assisted" * game.assisted
    )
    if game.day and not allows(game, Action.SEE_CODE):
        return f"-# {dotted(grade, short_date(game.day))}"
    owner = None if game.private else plain(reply.interaction.user.display_name)
    # The code starts a line, where a phone has room to keep it whole.
    return lines(f"-# {grade}", "-# " + dotted(f"Deal `{game.code}`", owner))
