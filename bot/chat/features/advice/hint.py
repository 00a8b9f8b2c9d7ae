"""Hint."""

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.views.board.screen import board


@on(Do.HINT)
async def give_hint(reply: Reply, game_id: str, revision: int) -> None:
    game = await reply.services.games.load(game_id, reply.player_id, revision)
    await reply.replace(await board(reply, await reply.services.coach.hint(game)))
