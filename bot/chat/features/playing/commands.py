"""`/move` and `/resume`."""

import re

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.core.cards import move_label
from bot.chat.core.dispatch import answered, dispatcher_of, gated, press
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.words import text_suits
from bot.chat.typed.moves import MAX_MOVE_TEXT, fitting_moves, read_control, read_move
from bot.chat.views.board.showing import call_up
from bot.chat.views.choices.games import MAX_CHOICES
from bot.language import N_
from bot.play.base.refusals import RefusalError, Why
from bot.play.game.actions import Action

# The value of an autocompleted move: game, revision and move, as in a button's id.
_PICKED = re.compile(r"([0-9a-f]{16}):([0-9]{1,9}):(.+)")
_CONTROLS = {Action.UNDO: Do.UNDO, Action.HINT: Do.HINT, Action.GIVE_UP: Do.ASK_GIVE_UP}


@gated
async def suggest_moves(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await dispatcher_of(interaction).services.games.last_touched(interaction.user.id)
    if game is None:
        return []
    return [
        Choice(name=text_suits(move_label(game.position, move)), value=f"{game.id}:{game.revision}:{move}")
        for move in fitting_moves(game.position, typed[:MAX_MOVE_TEXT])
        if move in game.moves_on_offer
    ][:MAX_CHOICES]


@app_commands.command(name="move", description=N_("Play a move in your latest game by typing it"))
@app_commands.describe(move=N_('Two cards ("6h 7s"), "king", "draw", "undo", "hint" or "give up"'))
@app_commands.autocomplete(move=suggest_moves)
@answered
async def type_move(reply: Reply, move: Range[str, 1, MAX_MOVE_TEXT]) -> None:
    games = reply.services.games
    if control := read_control(move):
        return await _use_control(reply, control)
    if picked := _PICKED.fullmatch(move):
        game, move = await games.load_in_play(picked[1], reply.player_id, int(picked[2])), picked[3]
    else:
        game = await games.meant_by_free_text(reply.player_id)
    reply.likely_private = game.private
    await call_up(reply, await games.move(game, read_move(game.position, move)))


@app_commands.command(description=N_("Show your latest unfinished game again"))
@answered
@on(Do.RESUME)
async def resume(reply: Reply) -> None:
    await call_up(reply, await reply.services.games.latest(reply.player_id))


async def _use_control(reply: Reply, control: Action) -> None:
    game = await reply.services.games.last_touched(reply.player_id)
    if game is None:
        raise RefusalError(Why.NO_GAME)
    game.require(control)
    reply.likely_private = game.private
    await press(reply, make_id(_CONTROLS[control], game.id, game.revision))
