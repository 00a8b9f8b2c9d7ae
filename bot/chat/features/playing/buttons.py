"""`/move`, `/resume`, and the buttons of a game in play."""

import re

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.core.dispatch import answered, dispatcher_of, gated
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, PRIMARY, button
from bot.chat.core.words import card_labels, move_label, text_suits
from bot.chat.typed.moves import MAX_MOVE_TEXT, checked, fitting_moves, read_move, why_not
from bot.chat.views.board import show_board
from bot.chat.views.options import MAX_CHOICES
from bot.play.base.refusals import RefusalError
from bot.play.game.game import Game
from bot.play.game.games import moves_on_offer
from bot.play.game.modes import Action, require
from rules import Move
from rules.cards import KING
from rules.moves import Place

# The value of an autocompleted move: game, revision and move, as in a button's id.
_PICKED = re.compile(r"([0-9a-f]{16}):([0-9]{1,9}):(.+)")


@gated
async def suggest_moves(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [
        Choice(name=text_suits(move_label(game.position, move)), value=f"{game.id}:{game.revision}:{move}")
        for game in (await dispatcher_of(interaction).services.games.unfinished(interaction.user.id))[:1]
        for move in fitting_moves(game.position, typed[:MAX_MOVE_TEXT])
        if move in moves_on_offer(game)
    ][:MAX_CHOICES]


@app_commands.command(name="move", description="Play a move in your latest game by typing it")
@app_commands.describe(move='Two cards ("6h 7s"), "king" or "draw"')
@app_commands.autocomplete(move=suggest_moves)
@answered
async def type_move(reply: Reply, move: Range[str, 1, MAX_MOVE_TEXT]) -> None:
    games = reply.services.games
    if picked := _PICKED.fullmatch(move):
        game, move = await games.load_in_play(picked[1], reply.player_id, int(picked[2])), picked[3]
    else:
        game = await games.latest(reply.player_id, for_free_text=True)
    await _open(reply, await games.move(game, read_move(game.position, move)))


@app_commands.command(description="Show your latest unfinished game again")
@answered
@on(Do.RESUME)
async def resume(reply: Reply) -> None:
    game = await reply.services.games.latest(reply.player_id)
    await reply.services.games.touch(game)
    await _open(reply, game)


@on(Do.MOVE)
async def tap_move(reply: Reply, game_id: str, revision: int, move: Move) -> None:
    game = await reply.services.games.load_in_play(game_id, reply.player_id, revision)
    await show_board(reply, await reply.services.games.move(game, checked(game.position, move)))


@on(Do.PICK)
async def pick_card(reply: Reply, game_id: str, revision: int, place: Place) -> None:
    game = await reply.services.games.load_in_play(game_id, reply.player_id, revision)
    if _rank_at(game, place) == KING:
        return await show_board(reply, await reply.services.games.move(game, Move.remove(place)))
    await reply.services.games.touch(game)
    await show_board(
        reply, game, picked=place, note=f"{card_labels(game.position)[place]} picked. Tap its partner."
    )


@on(Do.PAIR)
async def pair_cards(reply: Reply, game_id: str, revision: int, first: Place, second: Place) -> None:
    game = await reply.services.games.load_in_play(game_id, reply.player_id, revision)
    move = Move.remove(second) if _rank_at(game, second) == KING else Move.remove(first, second)
    if move in game.position.legal_moves():
        return await show_board(reply, await reply.services.games.move(game, move))
    await show_board(reply, game, note=None if first == second else why_not(game.position, move))


@on(Do.BOARD)
async def redraw(reply: Reply, game_id: str) -> None:
    await show_board(reply, await reply.services.games.load(game_id, reply.player_id))


@on(Do.BACK)
async def go_back(reply: Reply, game_id: str, revision: int, move_count: int) -> None:
    game = await reply.services.games.load(game_id, reply.player_id, revision)
    await show_board(reply, await reply.services.games.go_back(game, move_count))


@on(Do.ASK_GIVE_UP)
async def ask_give_up(reply: Reply, game_id: str, revision: int) -> None:
    game = await reply.services.games.load_in_play(game_id, reply.player_id, revision)
    require(game, Action.GIVE_UP)
    choices = [
        button("Keep playing", Do.BOARD, game.id, style=PRIMARY),
        button("Yes, give up", Do.GIVE_UP, game.id, revision, style=DANGER),
    ]
    cost = " It is scored as it stands, and there is no second try." if game.ranked else ""
    await show_board(reply, game, buttons=[f"**Give up this game?**{cost}", choices])


@on(Do.GIVE_UP)
async def give_up(reply: Reply, game_id: str, revision: int) -> None:
    game = await reply.services.games.load_in_play(game_id, reply.player_id, revision)
    await show_board(reply, await reply.services.games.give_up(game))


async def _open(reply: Reply, game: Game) -> None:
    if member := reply.member:
        await reply.services.dailies.enter(game, member)
    await show_board(reply, game, fresh=True)


def _rank_at(game: Game, place: Place) -> int:
    if place not in game.position.exposed:
        raise RefusalError(why_not(game.position, Move.remove(place)))
    return game.position.exposed[place].rank
