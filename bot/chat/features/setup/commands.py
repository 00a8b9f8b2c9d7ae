"""`/setup`: a server's daily post, private boards and hidden players."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands, ui
from discord.app_commands import AppCommandChannel, Choice, Range, Transform

from bot.chat.core.dispatch import Suggest, answered, dispatcher_of, gated
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Part, Screen, button
from bot.chat.core.words import lines, listed, moment, plain
from bot.chat.views.options import MAX_CHOICES
from bot.play.base.refusals import RefusalError
from bot.storage.records import Server

# All that the bot asks for: two for the daily post, and one for boards.
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
_HIDDEN_NAMED = 20
_CHANNEL_TYPES = [discord.ChannelType.text, discord.ChannelType.news]


class _PostChannel(app_commands.Transformer):
    """A channel as Discord sent it. A `TextChannel` option fails where the bot is not in the server."""

    type = discord.AppCommandOptionType.channel
    channel_types = _CHANNEL_TYPES

    async def transform(self, _: discord.Interaction, value: AppCommandChannel, /) -> AppCommandChannel:
        return value


def _suggest_players(*, hidden: bool) -> Suggest:
    @gated
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if not (interaction.guild_id and interaction.permissions.manage_guild):
            return []
        return [
            Choice(name=member.name, value=str(member.player_id))
            for member in await dispatcher_of(interaction).services.servers.members(interaction.guild_id)
            if member.hidden == hidden and typed.casefold() in member.name.casefold()
        ][:MAX_CHOICES]

    return suggest


@app_commands.command(name="setup", description="Set up the daily post and the leaderboards for this server")
@app_commands.describe(
    channel="Where to post once a day",
    role="A role to ping in that post",
    hide="A player to hide from this server's tables",
    restore="A hidden player to show again",
)
@app_commands.autocomplete(hide=_suggest_players(hidden=False), restore=_suggest_players(hidden=True))
@app_commands.default_permissions(manage_guild=True)
@answered
async def set_up(
    reply: Reply,
    channel: Transform[AppCommandChannel, _PostChannel] | None = None,
    role: discord.Role | None = None,
    hide: Range[str, 1, 100] | None = None,
    restore: Range[str, 1, 100] | None = None,
) -> None:
    server_id = _managed_server(reply)
    # Whatever can be refused comes before any change.
    players = [
        (await reply.services.servers.find_member(server_id, who), hidden)
        for who, hidden in ((hide, True), (restore, False))
        if who
    ]
    if channel:
        await _post_in(reply, server_id, channel.id)
    if role:
        await reply.services.servers.set_role(server_id, role.id)
    for member, hidden in players:
        await reply.services.servers.set_hidden(member, hidden)
    await _show_panel(reply, server_id)


@on(Do.SET_CHANNEL)
async def set_channel(reply: Reply, channel_id: int | None = None) -> None:
    await _change(reply, lambda server_id: _post_in(reply, server_id, channel_id))


@on(Do.STOP_POSTS)
async def stop_posts(reply: Reply) -> None:
    await set_channel(reply, None)


@on(Do.SET_ROLE)
async def set_role(reply: Reply, role_id: int | None = None) -> None:
    await _change(reply, lambda server_id: reply.services.servers.set_role(server_id, role_id))


@on(Do.SET_PRIVATE)
async def set_private(reply: Reply, private: bool) -> None:
    await _change(reply, lambda server_id: reply.services.servers.set_private_practice(server_id, private))


def _managed_server(reply: Reply) -> int:
    server_id = reply.require_server("Setup")
    # Admins can open a command to anyone, and a panel can outlast its opener's rank.
    if not reply.interaction.permissions.manage_guild:
        raise RefusalError("Setup needs the Manage Server permission.")
    return server_id


async def _change(reply: Reply, change: Callable[[int], Awaitable[None]]) -> None:
    server_id = _managed_server(reply)
    await change(server_id)
    await _show_panel(reply, server_id)


async def _post_in(reply: Reply, server_id: int, channel_id: int | None) -> None:
    if channel_id is not None and (problem := _channel_problem(reply, channel_id)):
        raise RefusalError(f"{problem} Allow it, or choose another channel.")
    await reply.services.servers.post_in(server_id, channel_id)


def _channel_problem(reply: Reply, channel_id: int) -> str | None:
    guild = reply.interaction.guild
    channel = guild.get_channel(channel_id) if guild else None
    if not guild or not channel:
        return "I cannot see that channel."
    granted = channel.permissions_for(guild.me)
    needed = {"View Channel": granted.view_channel, "Send Messages": granted.send_messages}
    missing = [name for name, has in needed.items() if not has]
    return f"I lack {' and '.join(missing)} in that channel." if missing else None


def _warning(reply: Reply, server: Server) -> str | None:
    guild = reply.interaction.guild
    if server.channel_id and (problem := _channel_problem(reply, server.channel_id)):
        return problem
    if server.post_failed:
        return "The last daily post could not be sent."
    role = guild.get_role(server.role_id or 0) if guild else None
    if role and not role.mentionable and not role.guild.me.guild_permissions.mention_everyone:
        return "That role will not be pinged until you allow anyone to mention it."
    return None


async def _show_panel(reply: Reply, server_id: int) -> None:
    server = await reply.services.servers.get(server_id)
    hidden = [
        plain(member.name) for member in await reply.services.servers.members(server_id) if member.hidden
    ]
    hidden[_HIDDEN_NAMED:] = ["and more"] * (len(hidden) > _HIDDEN_NAMED)
    post = "off. Choose a channel to get yesterday's podium once a day."
    if server.channel_id:
        post = f"in <#{server.channel_id}>, next {moment((await reply.services.days.calendar()).next_close)}."
    warning = _warning(reply, server)
    text = lines(
        f"**Daily post:** {post}",
        warning and f"⚠️ {warning}",
        f"**Practice boards:** {'private' if server.private_practice else 'public by default'}.",
        f"**Hidden players:** {listed(hidden)}.",
        "-# Change that with `/setup hide` and `/setup restore`.",
    )
    channels: Part = ui.ChannelSelect(
        custom_id=make_id(Do.SET_CHANNEL),
        placeholder="Channel for the daily post",
        channel_types=_CHANNEL_TYPES,
        default_values=[discord.Object(server.channel_id)] if server.channel_id else [],
    )
    roles: Part = ui.RoleSelect(
        custom_id=make_id(Do.SET_ROLE),
        placeholder="Role to ping (optional)",
        min_values=0,
        default_values=[discord.Object(server.role_id)] if server.role_id else [],
    )
    boards = "Allow public boards" if server.private_practice else "Keep boards private"
    buttons = [
        button(boards, Do.SET_PRIVATE, not server.private_practice),
        button("Stop posting", Do.STOP_POSTS, enabled=server.channel_id is not None),
    ]
    await reply.replace(Screen([text, channels, roles, buttons]))
