"""Sharing a daily's result."""

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import GOLD, GREEN, PRIMARY, Audience, Screen, button
from bot.chat.core.words import dotted, lines, plain
from bot.chat.views.modes import against_par, title
from bot.language import _, ngettext, short_date
from bot.play.daily.scoring import result_of
from bot.play.people.streaks import run_ending
from rules import Position


@on(Do.SHARE)
async def share(reply: Reply, game_id: str) -> None:
    game = await reply.services.games.load(game_id, reply.player_id)
    async with reply.services.dailies.sharing(game, reply.interaction.channel_id or 0):
        result, record = result_of(game), await reply.services.standings.daily_stats(reply.player_id)
        streak = run_ending(record.days, game.day or record.today)
        text = lines(
            dotted(
                f"**{title(game)}**",
                short_date(game.day) if game.day else None,
                plain(reply.interaction.user.display_name),
            ),
            emoji_pyramid(game.position),
            dotted(
                _("🏆 Won") if result.won else None, _("Score {score}", score=result.score), against_par(game)
            ),
            dotted(
                ngettext("{count} point", "{count} points", result.points),
                ngettext("🔥 {count}-day streak", "🔥 {count}-day streak", streak) if streak else None,
            ),
        )
        play = [button(_("Play"), Do.DAILY, game.key, style=PRIMARY)]
        await reply.send(Screen([text, play], GREEN if result.won else GOLD, Audience.CHANNEL))


def emoji_pyramid(position: Position) -> str:
    """Show which places were cleared, and nothing of their cards."""
    shape = position.variant.shape
    # An en space is about half an emoji wide. Discord would trim it without the zero-width space before.
    return lines(
        *(
            "\u200b"
            + "\u2002" * shape.spots[row[0]].x
            + "".join("🟫" if position.pyramid[at] else "🟩" for at in row)
            for row in shape.rows
        )
    )
