"""Post now, and the welcome that goes before a channel's first post."""

from bot.chat.core.ids import Do
from bot.chat.core.live import language_of
from bot.chat.core.refusals import WordedError
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Screen, button
from bot.chat.core.words import lines
from bot.chat.views.delivery import attempt, nonce
from bot.chat.views.post_buttons import play_buttons
from bot.language import _, speaking
from bot.play.daily.sending import Delivery
from bot.storage.records.people import Server


async def post_now(reply: Reply, server: Server) -> str:
    """Send today's post, which pings nobody, and return what to tell the admin."""
    services, channel_id, links = reply.services, server.channel_id or 0, []

    async def welcome() -> None:
        if server.welcomed_in == channel_id:
            return
        with speaking(await language_of(services, server.server_id)):
            view = _welcome().view()
        channel = reply.interaction.client.get_partial_messageable(channel_id, guild_id=server.server_id)
        sent = await attempt("send a welcome", channel.send(view=view, nonce=nonce(f"welcome {channel_id}")))
        if not isinstance(sent, Delivery):
            links.append(sent.jump_url)
            await services.servers.change(server.server_id, welcomed_in=channel_id)

    delivery = await services.posts.post_now(server, welcome)
    if delivery is Delivery.TOO_FAST:
        raise WordedError(_("I posted there a moment ago. To post again, wait a minute."))
    if delivery is not Delivery.SENT:
        raise WordedError(
            _("Discord did not confirm the post. If it is not in the channel, try again in a minute.")
        )
    if links:
        return _("✅ Posted, without a ping. Pin [the welcome]({link}) for newcomers.", link=links[0])
    return _("✅ Posted, without a ping.")


def _welcome() -> Screen:
    text = lines(
        "### " + _("A pyramid a day"),
        _("Pair cards that add up to 13, and clear the pyramid. A game takes a few minutes."),
        "- " + _("Everyone gets the same cards and one try. Every daily can be won."),
        "- " + _("Only you see your board. The daily post shows who has played, and their stars."),
        "- " + _("Your best five days count for the week, and Monday crowns the champions."),
    )
    more = "-# " + _("/rules teaches the game, /play is for practice, and /leaderboard has the tables.")
    return Screen([text, more, [*play_buttons(), button(_("Remind me"), Do.REMIND)]])
