"""Where the post may go, and what would keep it from arriving or from pinging its role."""

import contextlib

import discord
from discord import ChannelType

from bot.chat.core.reply import Reply
from bot.chat.core.words import listed
from bot.language import _

# A forum's post is a public thread.
CHANNEL_TYPES = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.public_thread,
    ChannelType.news_thread,
    ChannelType.private_thread,
]

PostPlace = discord.abc.GuildChannel | discord.Thread


def bots_guild(reply: Reply) -> discord.Guild | None:
    """Return the server, if the bot is a member of it."""
    guild = reply.interaction.guild
    return guild if guild and reply.services.link.has_bot(guild.id) else None


async def find_place(guild: discord.Guild, channel_id: int) -> PostPlace | None:
    """An archived thread has to be asked for. A post brings it back."""
    with contextlib.suppress(discord.Forbidden, discord.NotFound, discord.InvalidData):
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    return None


def place_problem(place: PostPlace | None) -> str | None:
    if place is None or place.type not in CHANNEL_TYPES:
        return _("I cannot see that channel. Allow it, or choose another.")
    granted = place.permissions_for(place.guild.me)
    needed = {_("View Channel"): granted.view_channel}
    if isinstance(place, discord.Thread):
        if place.locked and not granted.manage_threads:
            return _("That thread is locked. Unlock it, or choose another.")
        needed[_("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        needed[_("Send Messages")] = granted.send_messages
    if missing := [name for name, has in needed.items() if not has]:
        return _(
            "I lack {permissions} in that channel. Allow it, or choose another.", permissions=listed(missing)
        )
    return None


def ping_problem(role: discord.Role | None, place: PostPlace | None) -> str | None:
    if role is None:
        return _("The role to ping has been deleted, so the post pings nobody.")
    granted = place.permissions_for(role.guild.me) if place else role.guild.me.guild_permissions
    if granted.mention_everyone or (role.mentionable and not role.is_default()):
        return None
    return _("That role will not be pinged until anyone may mention it, or I have Mention Everyone there.")
