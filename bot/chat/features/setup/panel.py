"""The screen of `/setup`, with whatever would keep the daily post from working."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import discord
from discord import ui

from bot.chat.core.ids import make_id
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Part, Screen, button
from bot.chat.core.words import lines, listed, moment, plain
from bot.chat.views.invite import invite_link
from bot.language import _, ngettext
from bot.storage.records.people import Member, Server

CHANNEL_TYPES = [discord.ChannelType.text, discord.ChannelType.news]
_HIDDEN_NAMED = 20


class Setup(StrEnum):
    CHANNEL = "set-channel"
    ROLE = "set-role"
    STOP_POSTS = "stop-posts"
    PRIVATE = "set-private"


async def panel(reply: Reply, server_id: int) -> Screen:
    server = await reply.services.servers.get(server_id)
    names = distinct_names(await reply.services.servers.members(server_id))
    hidden = [plain(name) for member, name in names.items() if member.hidden]
    if (more := len(hidden) - _HIDDEN_NAMED) > 0:
        hidden[_HIDDEN_NAMED:] = [ngettext("and {count} more", "and {count} more", more)]
    post = _("**Daily post:** off. Choose a channel to get yesterday's podium once a day.")
    if server.channel_id:
        channel = f"<#{server.channel_id}>"
        next_post = moment((await reply.services.days.calendar()).next_close)
        post = _("**Daily post:** in {channel}, next {when}.", channel=channel, when=next_post)
    text = lines(
        post,
        *(f"⚠️ {warning}" for warning in _warnings(reply, server) if warning),
        _("**Practice boards:** private.")
        if server.private_practice
        else _("**Practice boards:** public by default."),
        _("**Hidden players:** {names}.", names=listed(hidden)),
        "-# " + _("Change that with `/setup hide` and `/setup restore`."),
    )
    channels: Part = ui.ChannelSelect(
        custom_id=make_id(Setup.CHANNEL),
        placeholder=_("Channel for the daily post"),
        channel_types=CHANNEL_TYPES,
        default_values=[discord.Object(server.channel_id)] if server.channel_id else [],
    )
    role = _role(reply, server)
    roles: Part = ui.RoleSelect(
        custom_id=make_id(Setup.ROLE),
        placeholder=_("Role to ping (optional)"),
        min_values=0,
        default_values=[role] if role else [],
    )
    boards = _("Allow public boards") if server.private_practice else _("Keep boards private")
    buttons = [
        button(boards, Setup.PRIVATE, not server.private_practice),
        button(_("Stop posting"), Setup.STOP_POSTS, enabled=server.channel_id is not None),
    ]
    if server.role_id and not role:
        buttons.append(button(_("Ping no role"), Setup.ROLE))
    return Screen([text, channels, roles, buttons])


def distinct_names(members: Sequence[Member]) -> dict[Member, str]:
    """Name each player, with their username, or else their id, where a name is shared."""
    uses = Counter(member.name.casefold() for member in members)
    return {
        member: f"{member.name} ({member.username or member.player_id})"
        if uses[member.name.casefold()] > 1
        else member.name
        for member in members
    }


def channel_problem(reply: Reply, server_id: int, channel_id: int) -> str | None:
    guild = reply.interaction.guild
    if not guild or not reply.services.servers.has_bot(server_id):
        return _("This server has my commands but not my bot user, so I cannot post. /setup has the link.")
    if not (channel := guild.get_channel(channel_id)):
        return _("I cannot see that channel. Allow it, or choose another.")
    granted = channel.permissions_for(guild.me)
    needed = {_("View Channel"): granted.view_channel, _("Send Messages"): granted.send_messages}
    if missing := [name for name, has in needed.items() if not has]:
        return _(
            "I lack {permissions} in that channel. Allow it, or choose another.", permissions=listed(missing)
        )
    return None


def _role(reply: Reply, server: Server) -> discord.Role | None:
    guild = reply.interaction.guild
    return guild.get_role(server.role_id) if guild and server.role_id else None


def _warnings(reply: Reply, server: Server) -> list[str | None]:
    if not reply.services.servers.has_bot(server.server_id):
        link = invite_link(reply.interaction.client)
        return [_("Leaderboards work, but a daily post needs my bot user here: [add it]({link}).", link=link)]
    problem = channel_problem(reply, server.server_id, server.channel_id) if server.channel_id else None
    failed = _("The last daily post could not be sent.") if server.post_failed else None
    return [problem or failed, _role_problem(reply, server)]


def _role_problem(reply: Reply, server: Server) -> str | None:
    role = _role(reply, server)
    if role is None:
        return _("The role to ping has been deleted, so the post pings nobody.") if server.role_id else None
    channel = role.guild.get_channel(server.channel_id or 0)
    granted = channel.permissions_for(role.guild.me) if channel else role.guild.me.guild_permissions
    if granted.mention_everyone or (role.mentionable and not role.is_default()):
        return None
    return _("That role will not be pinged until anyone may mention it, or I have Mention Everyone there.")
