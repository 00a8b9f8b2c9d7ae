"""`/setup` and its controls: a server's daily post, champion role, private boards and hidden players."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Range, Transform

from bot.chat.core.dispatch import Suggest, answered, dispatcher_of, gated
from bot.chat.core.ids import on
from bot.chat.core.refusals import WordedError
from bot.chat.core.reply import Reply
from bot.chat.core.words import lines, plain
from bot.chat.features.setup.champion_role import create_role, has_hidden_channels, objection
from bot.chat.features.setup.panel import Setup, distinct_names, hour_chooser, panel
from bot.chat.features.setup.places import CHANNEL_TYPES, bots_guild, find_place, place_problem
from bot.chat.features.setup.welcome import what_was_posted
from bot.chat.views.choices.games import MAX_CHOICES
from bot.chat.views.choices.hours import known_hour
from bot.chat.views.choices.languages import chosen_language
from bot.language import N_, _, language_for
from bot.play.daily.hours import POST_HOURS


class _PostChannel(app_commands.Transformer):
    """A channel as Discord sent it. A `TextChannel` option fails where the bot is not in the server."""

    type = discord.AppCommandOptionType.channel
    channel_types = CHANNEL_TYPES

    async def transform(
        self, _interaction: discord.Interaction, value: AppCommandChannel | AppCommandThread, /
    ) -> AppCommandChannel | AppCommandThread:
        return value


def _suggest_players(*, hidden: bool) -> Suggest:
    @gated
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if not (interaction.guild_id and interaction.permissions.manage_guild):
            return []
        members = await dispatcher_of(interaction).services.servers.members(interaction.guild_id)
        return [
            Choice(name=name, value=str(member.player_id))
            for member, name in distinct_names(members).items()
            if member.hidden == hidden and typed.casefold() in name.casefold()
        ][:MAX_CHOICES]

    return suggest


@app_commands.command(
    name="setup", description=N_("Set up the daily post and the leaderboards for this server")
)
@app_commands.describe(
    channel=N_("Where to post once a day: a channel, a thread or a forum post"),
    role=N_("A role to ping in that post"),
    hide=N_("A player to hide from this server's tables"),
    restore=N_("A hidden player to show again"),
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
    server_id, servers = _managed_server(reply), reply.services.servers
    # Whatever can be refused comes before any change.
    players = {
        hidden: await servers.find_member(server_id, who)
        for who, hidden in ((hide, True), (restore, False))
        if who
    }
    if len(set(players.values())) < len(players):
        raise WordedError(_("That would hide and restore the same player. Leave one of the two out."))
    done = []
    if channel:
        await _post_in(reply, server_id, channel.id)
        done.append(_("✅ The daily post now goes to {channel}.", channel=channel.mention))
    if role:
        await servers.change(server_id, role_id=role.id)
        done.append(_("✅ The role to ping is now **{role}**.", role=plain(role.name)))
    for hidden, member in players.items():
        await reply.services.posts.set_hidden(member, hidden)
        name = plain(member.name)
        done.append(
            _("✅ **{name}** is hidden from this server's tables.", name=name)
            if hidden
            else _("✅ **{name}** is shown in this server's tables.", name=name)
        )
    if (await servers.get(server_id)).role_failed:
        # The admin may have mended what was missing.
        await reply.services.roles.look_again(server_id)
    await reply.replace(await panel(reply, server_id, lines(*done)))


@on(Setup.CHANNEL)
async def set_channel(reply: Reply, channel_id: int | None = None) -> None:
    server_id = _managed_server(reply)
    try:
        await _post_in(reply, server_id, channel_id)
    except WordedError as refusal:
        return await _refuse_choice(reply, server_id, str(refusal))
    await show_panel(reply)


@on(Setup.STOP_POSTS)
async def stop_posts(reply: Reply) -> None:
    await set_channel(reply, None)


@on(Setup.ROLE)
async def set_role(reply: Reply, role_id: int | None = None) -> None:
    await _change(reply, lambda server_id: reply.services.servers.change(server_id, role_id=role_id))


@on(Setup.PRIVATE)
async def set_private(reply: Reply, private: bool) -> None:
    await _change(reply, lambda server_id: reply.services.servers.change(server_id, private_practice=private))


@on(Setup.LANGUAGE)
async def set_language(reply: Reply, language: str) -> None:
    server_id = _managed_server(reply)
    await reply.services.posts.set_language(server_id, chosen_language(language))
    await show_panel(reply)


@on(Setup.CHAMPION_ROLE)
async def set_champion_role(reply: Reply, role_id: int | None = None) -> None:
    server_id = _managed_server(reply)
    if role_id is not None and (refusal := objection(_guild(reply).get_role(role_id), reply.interaction)):
        return await _refuse_choice(reply, server_id, refusal)
    await reply.services.roles.choose(server_id, role_id)
    news = None
    if role_id is not None and has_hidden_channels(_guild(reply)):
        news = "⚠️ " + _("Saved. Please check that this role has no powers in the channels that I cannot see.")
    await reply.replace(await panel(reply, server_id, news))


@on(Setup.CREATE_ROLE)
async def create_champion_role(reply: Reply, replacing: int) -> None:
    server_id = _managed_server(reply)
    news = await create_role(reply, _guild(reply), replacing or None)
    await reply.replace(await panel(reply, server_id, news))


@on(Setup.TRY_HOUR)
async def try_hour(reply: Reply, hour: int) -> None:
    server = await reply.services.servers.get(_managed_server(reply))
    await reply.replace(await hour_chooser(reply, server, known_hour(hour, POST_HOURS)))


@on(Setup.HOUR)
async def set_hour(reply: Reply, hour: int) -> None:
    await _change(
        reply, lambda server_id: reply.services.posts.post_at(server_id, known_hour(hour, POST_HOURS))
    )


@on(Setup.POST_NOW)
async def post_at_once(reply: Reply) -> None:
    server = await reply.services.servers.get(_managed_server(reply))
    if server.channel_id is None:
        raise WordedError(_("Choose a channel for the daily post first."))
    await _check_place(reply, server.channel_id)
    await reply.replace(
        await panel(
            reply, server.server_id, what_was_posted(server, await reply.services.posts.post_now(server))
        )
    )


@on(Setup.PANEL)
async def show_panel(reply: Reply) -> None:
    await reply.replace(await panel(reply, _managed_server(reply)))


def _managed_server(reply: Reply) -> int:
    server_id = reply.require_server()
    # Admins can open a command to anyone, and a panel can outlast its opener's rank.
    if not reply.interaction.permissions.manage_guild:
        raise WordedError(_("Setup needs the Manage Server permission."))
    return server_id


async def _change(reply: Reply, change: Callable[[int], Awaitable[None]]) -> None:
    server_id = _managed_server(reply)
    await change(server_id)
    await reply.replace(await panel(reply, server_id))


async def _refuse_choice(reply: Reply, server_id: int, refusal: str) -> None:
    """Refuse on the panel, whose menu would otherwise go on showing the choice as if it were saved."""
    await reply.replace(await panel(reply, server_id, f"⛔ {refusal}"))


async def _post_in(reply: Reply, server_id: int, channel_id: int | None) -> None:
    if channel_id is not None:
        await _check_place(reply, channel_id)
    await reply.services.posts.post_in(server_id, channel_id)
    await reply.services.servers.change(server_id, seen_language=language_for(reply.interaction.guild_locale))


async def _check_place(reply: Reply, channel_id: int) -> None:
    if problem := place_problem(await find_place(_guild(reply), channel_id)):
        raise WordedError(problem)


def _guild(reply: Reply) -> discord.Guild:
    if guild := bots_guild(reply):
        return guild
    raise WordedError(
        _("This server has my commands but not my bot user, so I cannot post. /setup has the link.")
    )
