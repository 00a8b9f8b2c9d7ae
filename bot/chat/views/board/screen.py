"""The board message: status, picture, pairs, words, and last of all Draw.

Being last, Draw cannot move while a channel holds the message's bottom still. For when the top is held,
all that is above it keeps one height: what the pairs leave of their room goes to words, or stays blank.
"""

from bot.chat.core.cards import PAIRS
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, GOLD, GREEN, PRIMARY, RED, SUCCESS, Audience, Part, Screen, button
from bot.chat.core.words import lines
from bot.chat.views.board.controls import control_rows, looking_back_buttons
from bot.chat.views.board.hints import hint_parts
from bot.chat.views.board.modes import view_of
from bot.chat.views.board.pairs import pair_rows, usual_rows
from bot.chat.views.board.pictures import board_picture
from bot.chat.views.board.went_by import cards_taken, played_for_you
from bot.chat.views.fitting import (
    BLANK,
    BUTTON_ROW,
    LINE,
    MENU_ROW,
    SMALL,
    SMALL_LINE,
    blank_lines,
    height_of,
    in_small_print,
)
from bot.language import _
from bot.play.game.actions import Action, Status
from bot.play.game.game import Game
from rules.moves import Place


async def board(
    reply: Reply,
    game: Game,
    *,
    note: str | None = None,
    picked: Place | None = None,
    before: Game | None = None,
) -> Screen:
    """Return a game as it stands.

    `picked` is the first card of a pair that the player is finding, and `before` the game before their tap.
    """
    if game.over:
        return await _ending(reply, game, note, before)
    view, preferences = view_of(game), reply.preferences
    guided = view.guided_move(game)
    advised = guided or (game.hint.move if game.hint else None)
    picture = board_picture(
        game.position,
        preferences,
        [mark for mark in (advised, picked) if mark is not None],
        went_by=cards_taken(before, game),
        tally=not guided,
        links=bool(guided) or not preferences.find_pairs,
        as_tall_as=game.start,
    )
    hint = hint_parts(game)
    offers = [each for part in hint if isinstance(part, list) for each in part]
    message = lines(note, *(part for part in hint if isinstance(part, str)))
    if height_of(message) > LINE:
        # Only lines of one size can stand in for each other.
        message = in_small_print(message)
    room = usual_rows(game, preferences) * BUTTON_ROW + (2 + view.note_lines(game)) * SMALL_LINE
    # There is always a line on each side of Give up.
    for_pairs = room - SMALL_LINE - max(SMALL_LINE, height_of(message))
    most = min(int(for_pairs / BUTTON_ROW + 0.1), usual_rows(game, preferences) + 1)
    rows = pair_rows(game, preferences, advised, picked, offers, most)
    room -= sum(BUTTON_ROW if isinstance(row, list) else MENU_ROW for row in rows)
    sums, words = _filling(room, message, played_for_you(before, game), await view.notes(reply, game))
    give_up = button(_("Give up"), Do.ASK_GIVE_UP, game.id, game.revision)
    parts = [
        view.status(game),
        None if preferences.lesson_offered or guided else _lesson_offer(game),
        picture,
        *rows,
        sums,
        # Above the words, so that even a message too long for its room cannot push it to Draw's place.
        [give_up] if game.allows(Action.GIVE_UP) else None,
        words,
        *control_rows(game, preferences, advised),
    ]
    return Screen(parts, GOLD, _audience(game))


async def giving_up(reply: Reply, game: Game) -> Screen:
    """Return the board with the question. Its yes lies far from where Give up and Draw were."""
    view, preferences = view_of(game), reply.preferences
    parts: list[Part] = [
        " ".join(filter(None, (_("**Give up this game?**"), view.cost_of_giving_up(game)))),
        [button(_("Yes, give up"), Do.GIVE_UP, game.id, game.revision, style=DANGER)],
        board_picture(game.position, preferences, links=not preferences.find_pairs, as_tall_as=game.start),
        view.status(game),
        [button(_("Keep playing"), Do.BOARD, game.id, style=PRIMARY)],
    ]
    return Screen(parts, GOLD, _audience(game))


async def call_up(reply: Reply, game: Game, note: str | None = None) -> None:
    """Show a game that the player has asked for in a new message, and make it their latest."""
    await reply.services.games.touch(game)
    if member := reply.member:
        await game.mode.opened_by(game, member)
    await reply.send(await board(reply, game, note=note))


def _filling(room: float, message: str, went_by: str | None, notes: str | None) -> tuple[str, str]:
    """Fill `room` with what stands above Give up and below it. Only the message is sure to be shown."""
    room -= SMALL_LINE + height_of(message)

    def if_it_fits(line: str | None) -> str | None:
        nonlocal room
        if not line or height_of(line) > room + SMALL_LINE / 3:
            return None
        room -= height_of(line)
        return line

    words = lines(message, *map(if_it_fits, [went_by, *(notes or "").splitlines()]))
    if not words:
        words, room = SMALL + BLANK, room - SMALL_LINE
    return lines(*blank_lines(room), SMALL + PAIRS), words


async def _ending(reply: Reply, game: Game, note: str | None, before: Game | None) -> Screen:
    """The buttons follow the picture at once, and words end the message, so a late tap on Draw hits those."""
    view = view_of(game)
    if game.played and not reply.preferences.lesson_offered:
        await reply.change_preferences(lesson_offered=True)
    ending = (await view.ending(reply, game)).splitlines()
    picture = board_picture(
        game.position,
        reply.preferences,
        stopped=game.position.outcome == "playing",
        went_by=cards_taken(before, game),
        stars=view.stars(game),
    )
    words = lines(*ending[2:], note, played_for_you(before, game), await view.ending_notes(reply, game))
    parts = [
        lines(*ending[:2]),
        picture,
        *await view.next_steps(reply, game),
        looking_back_buttons(game),
        lines(words, *blank_lines(BUTTON_ROW - height_of(words))),
    ]
    return Screen(parts, GREEN if game.status == Status.WON else GOLD if game.stars else RED, _audience(game))


def _lesson_offer(game: Game) -> Part:
    return [
        button(_("New? Learn to play"), Do.LESSON, game.key, game.id, style=SUCCESS),
        button(_("No lesson"), Do.NO_LESSON, game.id),
    ]


def _audience(game: Game) -> Audience:
    return Audience.PLAYER if game.private else Audience.ONLOOKERS
