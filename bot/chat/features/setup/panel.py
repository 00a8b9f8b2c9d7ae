"""The screen of `/setup`, with whatever would keep the post or the champion role from working."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import discord
from discord import ui

from bot.chat.core.ids import REPEAT, make_id
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Part, Screen, button
from bot.chat.core.words import lines, listed, moment, plain
from bot.chat.features.setup.champion_role import champion_problem, has_hidden_channels
from bot.chat.features.setup.places import CHANNEL_TYPES, bots_guild, find_place, ping_problem, place_problem
from bot.chat.views.choices.hours import clock_time, hour_steps, saved_or_not
from bot.chat.views.choices.languages import language_menu
from bot.chat.views.invite import invite_link
from bot.language import _, ngettext
from bot.play.base.days import end_of
from bot.play.daily.hours import POST_HOURS
from bot.storage.people.records import Member, Server

_HIDDEN_NAMED = 20


class Setup(StrEnum):
    CHANNEL = "set-channel"
    ROLE = "set-role"
    STOP_POSTS = "stop-posts"
    PRIVATE = "set-private"
    CHAMPION_ROLE = "set-champion"
    CREATE_ROLE = "create-champion"
    TRY_HOUR = "try-hour"
    HOUR = "set-hour"
    POST_NOW = "post-now"
    PANEL = "setup"
    LANGUAGE = "set-language"


async def panel(reply: Reply, server_id: int, news: str | None = None) -> Screen:
    server, guild = await reply.services.servers.get(server_id), bots_guild(reply)
    if not guild:
        link = invite_link(reply.interaction.client)
        text = _("Leaderboards work, but a daily post needs my bot user here: [add it]({link}).", link=link)
        return Screen([news, f"⚠️ {text}", *await _players(reply, server)])
    return Screen(
        [
            news,
            *await _post(reply, guild, server),
            *_champions(reply, guild, server),
            *await _players(reply, server),
        ]
    )


async def hour_chooser(reply: Reply, server: Server, hour: int) -> Screen:
    today = (await reply.services.days.calendar()).today
    save = button(_("Post at this hour"), Setup.HOUR, hour, style=PRIMARY)
    text = lines(
        "### " + _("Post at {time}, your time", time=clock_time(today, hour)),
        saved_or_not(hour == server.post_hour, save),
        _(
            "The deals change at {turn} for everyone, whatever you choose. The earliest post is an hour "
            "later, once the last games have closed.",
            turn=discord.utils.format_dt(end_of(today), "t"),
        ),
    )
    buttons = [save, button(_("Back"), Setup.PANEL)]
    return Screen([text, hour_steps(Setup.TRY_HOUR, hour, POST_HOURS), buttons])


def distinct_names(members: Sequence[Member]) -> dict[Member, str]:
    """Name each player, with their username, or else their id, where a name is shared."""
    uses = Counter(member.name.casefold() for member in members)
    return {
        member: f"{member.name} ({member.username or member.player_id})"
        if uses[member.name.casefold()] > 1
        else member.name
        for member in members
    }


async def _post(reply: Reply, guild: discord.Guild, server: Server) -> list[Part]:
    channel_id, role = server.channel_id, guild.get_role(server.role_id or 0)
    place = await find_place(guild, channel_id) if channel_id else None
    text = _("**Daily post:** off. Choose a channel or thread, to see who has played and how yesterday went.")
    if channel_id:
        channel, when = f"<#{channel_id}>", moment(await reply.services.posts.next_post(server))
        text = _("**Daily post:** in {channel}, next {when}.", channel=channel, when=when)
    failed = _("The last daily post could not be sent.") if server.post_failed else None
    warnings = (
        (place_problem(place) if channel_id else None) or failed,
        ping_problem(role, place) if server.role_id else None,
    )
    channels: Part = ui.ChannelSelect(
        custom_id=_menu_id(reply, Setup.CHANNEL),
        placeholder=_("Channel for the daily post"),
        channel_types=CHANNEL_TYPES,
        default_values=[discord.Object(place.id)] if place else [],
    )
    buttons = (
        [
            button(_("Post now"), Setup.POST_NOW, style=PRIMARY),
            button(_("Hour"), Setup.TRY_HOUR, server.post_hour),
            button(_("Stop posting"), Setup.STOP_POSTS),
        ]
        if channel_id
        else []
    )
    if server.role_id and not role:
        buttons.append(button(_("Ping no role"), Setup.ROLE))
    return [
        _warned(text, *warnings),
        channels,
        _role_menu(reply, Setup.ROLE, _("Role to ping (optional)"), role),
        buttons,
    ]


def _champions(reply: Reply, guild: discord.Guild, server: Server) -> list[Part]:
    role, problem = guild.get_role(server.champion_role_id or 0), None
    if server.champion_role_id:
        failed = _("Discord would not let me move the champion role. I try again each day.")
        problem = champion_problem(reply.interaction.client, guild, server) or (
            failed if server.role_failed else None
        )
    text = _("**Champion role:** moves to the week's winners each Monday. Use a role made just for this.")
    unchecked = _("Some channels are hidden from me, so I cannot check whether a role can moderate there.")
    buttons = [] if role else [button(_("Create the role"), Setup.CREATE_ROLE, server.champion_role_id or 0)]
    if server.champion_role_id and not role:
        buttons.append(button(_("No champion role"), Setup.CHAMPION_ROLE))
    return [
        lines(_warned(text, problem), unchecked if has_hidden_channels(guild) else None),
        _role_menu(reply, Setup.CHAMPION_ROLE, _("Champion role (optional)"), role),
        buttons,
    ]


async def _players(reply: Reply, server: Server) -> list[Part]:
    names = distinct_names(await reply.services.servers.members(server.server_id))
    hidden = [plain(name) for member, name in names.items() if member.hidden]
    if (more := len(hidden) - _HIDDEN_NAMED) > 0:
        hidden[_HIDDEN_NAMED:] = [ngettext("and {count} more", "and {count} more", more)]
    private = server.private_practice
    text = lines(
        _("**Practice boards:** private.") if private else _("**Practice boards:** public by default."),
        _("**Hidden players:** {names}.", names=listed(hidden)),
        "-# " + _("Change that with `/setup hide` and `/setup restore`."),
    )
    return [
        text,
        [
            button(
                _("Allow public boards") if private else _("Keep boards private"), Setup.PRIVATE, not private
            )
        ],
        language_menu(Setup.LANGUAGE, _("Posts and tables in the server's language"), server.language),
    ]


def _warned(text: str, *warnings: str | None) -> str:
    return lines(text, *(f"⚠️ {warning}" for warning in warnings if warning))


def _menu_id(reply: Reply, action: Setup) -> str:
    """On desktop, a menu of roles or channels keeps even a refused choice until its id changes."""
    return f"{make_id(action)}{REPEAT}{reply.interaction.id}"


def _role_menu(reply: Reply, action: Setup, placeholder: str, role: discord.Role | None) -> Part:
    return ui.RoleSelect(
        custom_id=_menu_id(reply, action),
        placeholder=placeholder,
        min_values=0,
        default_values=[role] if role else [],
    )
