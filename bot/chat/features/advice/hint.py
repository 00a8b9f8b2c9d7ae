"""Hint."""

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.views.board.showing import show


@on(Do.HINT)
async def give_hint(reply: Reply, game_id: str, revision: int) -> None:
    game = await reply.services.games.load(game_id, reply.player_id, revision)
    await show(reply, await reply.services.coach.hint(game))
