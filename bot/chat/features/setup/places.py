"""Where the post may go, and what would keep it from arriving or from pinging its role."""

import contextlib

import discord
from discord import ChannelType

from bot.chat.core.reply import Reply
from bot.chat.features.setup.problems import Problem, Snag
from bot.language import N_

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
    """An archived thread is not in the cache, so Discord is asked for it. Posting in it reopens it."""
    with contextlib.suppress(discord.Forbidden, discord.NotFound, discord.InvalidData):
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    return None


def place_problem(place: PostPlace | None) -> Problem | None:
    if place is None or place.type not in CHANNEL_TYPES:
        return Problem(Snag.CHANNEL_UNSEEN)
    granted = place.permissions_for(place.guild.me)
    needed = {N_("View Channel"): granted.view_channel}
    if isinstance(place, discord.Thread):
        if place.locked and not granted.manage_threads:
            return Problem(Snag.THREAD_LOCKED)
        needed[N_("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = granted.send_messages
    if missing := [name for name, has in needed.items() if not has]:
        return Problem(Snag.CANNOT_POST, missing)
    return None


def ping_problem(role: discord.Role | None, place: PostPlace | None) -> Problem | None:
    if role is None:
        return Problem(Snag.PING_DELETED)
    granted = place.permissions_for(role.guild.me) if place else role.guild.me.guild_permissions
    if granted.mention_everyone or (role.mentionable and not role.is_default()):
        return None
    return Problem(Snag.CANNOT_PING)
