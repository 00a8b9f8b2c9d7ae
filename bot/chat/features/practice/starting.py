"""`/play`, and the buttons that start a practice game."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, PRIMARY, SUCCESS, Part, Screen, button
from bot.chat.core.words import count
from bot.chat.views.board import practice_is_private, show_board
from bot.chat.views.options import GAMES, known_game
from bot.play.game.game import Game
from bot.play.practice.practice import ANY_SHUFFLE, Request
from rules.cards import MAX_DECK_TEXT
from rules.solver.grading import Difficulty

_DIFFICULTIES = [
    *(Choice(name=difficulty.capitalize(), value=difficulty.value) for difficulty in Difficulty),
    Choice(name="Any shuffle (may be impossible)", value=ANY_SHUFFLE),
]


@app_commands.command(description="Start a game of solitaire")
@app_commands.describe(
    game="Pyramid, unless you choose another",
    difficulty="Easy, unless you choose another. All but Any shuffle can be won",
    deal="A deal code from a board, or a whole deck such as: Ah 10d Ks ...",
    passes="House rule: how many times you go through the stock",
    rows="House rule: 5 to 8 rows with one deck, 9 or 10 with two",
    private="Show the board to you alone",
)
@app_commands.choices(game=GAMES, difficulty=_DIFFICULTIES)
@answered
async def play(
    reply: Reply,
    game: str | None = None,
    difficulty: str | None = None,
    deal: Range[str, 1, MAX_DECK_TEXT] | None = None,
    passes: Range[int, 1, 3] | None = None,
    rows: Range[int, 5, 10] | None = None,
    private: bool = False,
) -> None:
    reply.likely_private = private
    await _start(reply, Request(game, difficulty, deal, passes, rows), private)


@on(Do.START)
async def start_own_game(reply: Reply, key: str) -> None:
    await _start(reply, Request(known_game(key, GAMES)), private=False)


@on(Do.NEXT)
async def next_game(reply: Reply, game_id: str) -> None:
    last = await reply.services.games.load(game_id, reply.player_id)
    await show_board(reply, await reply.services.practice.next_game(last, private=await _private_here(reply)))


@on(Do.RETRY)
async def retry(reply: Reply, game_id: str) -> None:
    last = await reply.services.games.load(game_id, reply.player_id)
    await show_board(reply, await reply.services.practice.retry(last, private=await _private_here(reply)))


@on(Do.PLAY_ON)
async def play_on(reply: Reply, game_id: str, revision: int, from_move: int) -> None:
    last = await reply.services.games.load(game_id, reply.player_id, revision)
    await show_board(reply, await reply.services.practice.retry(last, private=True, from_move=from_move))


@on(Do.ASK_GIVE_UP_OLDER)
async def ask_give_up_older(reply: Reply) -> None:
    choices = [
        button("Resume the latest", Do.RESUME, style=PRIMARY),
        button("Yes, give them up", Do.GIVE_UP_OLDER, style=DANGER),
    ]
    await reply.replace(Screen(["**Give up every unfinished practice game but the latest?**", choices]))


@on(Do.GIVE_UP_OLDER)
async def give_up_older(reply: Reply) -> None:
    dropped = await reply.services.games.give_up_older(reply.player_id)
    next_steps = [
        button("New game", Do.START, "pyramid", style=PRIMARY),
        button("Resume the latest", Do.RESUME),
    ]
    await reply.replace(Screen([f"You gave up {count(dropped, 'game')}.", next_steps]))


@on(Do.LESSON)
async def start_lesson(reply: Reply) -> None:
    await reply.services.games.leave_lessons(reply.player_id)
    await reply.services.players.change(reply.player_id, lesson_offered=True)
    await show_board(reply, await reply.services.practice.lesson(reply.player_id), fresh=True)


@on(Do.LEAVE_LESSON)
async def leave_lesson(reply: Reply) -> None:
    """Go on to a full game: the one that the player left for the lesson, or else a new one."""
    await reply.services.games.leave_lessons(reply.player_id)
    waiting = await reply.services.games.unfinished(reply.player_id)
    game = (
        waiting[0]
        if waiting
        else await reply.services.practice.start(reply.player_id, Request(), private=True)
    )
    await reply.services.games.touch(game)
    await show_board(reply, game)


async def show_new_board(reply: Reply, game: Game, extra: Part = None) -> None:
    """Show a board in a new message, with the offer of the guided game if it is the player's first."""
    offer: list[Part] = []
    if not (game.over or (await reply.services.players.preferences(reply.player_id)).lesson_offered):
        await reply.services.players.change(reply.player_id, lesson_offered=True)
        skip = button("Skip", Do.BOARD, game.id)
        offer = [[button("New? Learn to play", Do.LESSON, style=SUCCESS), skip]]
    await show_board(reply, game, extra=[extra, *offer], fresh=True)


async def _start(reply: Reply, request: Request, private: bool) -> None:
    private = private or await practice_is_private(reply)
    await show_new_board(
        reply, await reply.services.practice.start(reply.player_id, request, private=private)
    )


async def _private_here(reply: Reply) -> bool:
    return reply.on_private_message or await practice_is_private(reply)
