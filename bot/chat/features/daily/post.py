"""Sending a server's daily post, and redrawing it as people finish."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import discord
from cachetools import LRUCache

from bot.chat.core.link import DiscordLink, sends
from bot.chat.core.screen import Notice, Screen
from bot.chat.features.daily.bulletin import post_screen
from bot.chat.features.daily.podiums import honours_picture, picture_name
from bot.chat.views.choices.games import play_buttons
from bot.language import _
from bot.play.base.link import Delivery, Receipt
from bot.play.daily.bulletins import POST, Bulletin
from bot.play.daily.posts import Post
from bot.storage.outbox.records import Errand

_MOST_REMEMBERED = 10_000


class _Sent(NamedTuple):
    """What became of the picture that a post was last to have."""

    name: str
    attached: bool


class _KeepingItsFile(Screen):
    """An edit that lists no files leaves the message those that it has."""

    def as_edit(self) -> dict[str, Any]:
        return {"content": None, "view": self.view()}


# By message id. It only saves uploads, so after a restart each post simply gets its picture once more.
_sent: WeakKeyDictionary[DiscordLink, LRUCache[int, _Sent]] = WeakKeyDictionary()


@sends(POST)
async def send_post(link: DiscordLink, errand: Errand, post: Post) -> Receipt:
    server = post.bulletin.server
    guild = link.client.get_guild(server.server_id)
    if post.pings and guild and (role := guild.get_role(server.role_id or 0)):
        ping = ping_notice("@everyone" if role.is_default() else role.mention)
        mentions = discord.AllowedMentions(everyone=role.is_default(), users=False, roles=[role])
        return await link.post(errand, ping, mentions)
    channel = guild.get_channel_or_thread(errand.channel_id or 0) if guild else None
    # An archived thread is not in the cache, so only trying tells. Where the bot may not write at all, it
    # may not attach either, so that a refusal costs one request.
    may_attach = not channel or channel.permissions_for(channel.guild.me).attach_files
    sent = _sent.setdefault(link, LRUCache(_MOST_REMEMBERED))
    # Forgotten until Discord answers, since an edit that seems to fail may have changed the picture.
    before = sent.pop(errand.message_id or 0, None)
    for screen, after in _versions(post.bulletin, before, may_attach):
        receipt = await (link.edit if errand.message_id else link.post)(errand, screen)
        # Discord answers the repeat of a new message with the earlier one, whose picture may be another.
        message_id = errand.message_id or (receipt.message_id if errand.attempts == 1 else None)
        if message_id and after and receipt.outcome is Delivery.DELIVERED:
            sent[message_id] = after
        if receipt.outcome is not Delivery.REFUSED:
            break
    return receipt


def _versions(
    bulletin: Bulletin, before: _Sent | None, may_attach: bool
) -> Iterator[tuple[Screen, _Sent | None]]:
    """Yield the post, and then what to send if Discord refuses that: a post must not fail for its picture."""
    if not (bulletin.honours and may_attach):
        yield post_screen(bulletin), None
        return
    name = picture_name(bulletin.honours)
    if before == _Sent(name, attached=True):
        kept = post_screen(bulletin, honours_picture(bulletin.honours, drawn=False))
        yield _KeepingItsFile(kept.parts, kept.audience), before
    if before != _Sent(name, attached=False):
        yield post_screen(bulletin, honours_picture(bulletin.honours)), _Sent(name, attached=True)
    yield post_screen(bulletin), _Sent(name, attached=False)


def ping_notice(role: str) -> Notice:
    """One plain line, which a locked phone can show. An edit then turns it into the post."""
    return Notice(_("{role} Today's dailies are here.", role=role), [play_buttons()])
