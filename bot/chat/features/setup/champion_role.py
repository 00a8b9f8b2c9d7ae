"""Which role a game may hand out, making one, what keeps the bot from handing it out, and doing so."""

import asyncio
import contextlib
from weakref import WeakValueDictionary

import discord

from bot.chat.core.answers import attempt
from bot.chat.core.link import DiscordLink, sends
from bot.chat.core.refusals import WordedError
from bot.chat.core.reply import Reply
from bot.chat.features.setup.problems import Problem, Snag
from bot.chat.views.invite import WITH_ROLES, invite_link
from bot.language import _
from bot.play.base.link import Delivery, Receipt
from bot.play.daily.champions import ROLE, RoleChange
from bot.storage.outbox.records import Errand
from bot.storage.people.records import Server

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
    mention_everyone=True,
)
_GATEWAY_SECONDS = 5

_creating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def has_powers(role: discord.Role) -> bool:
    """Whether a role lets its holders moderate or manage, in the server or in a channel that the bot sees."""
    granted = role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    # A new role copies what everyone may do, which by default includes Mention Everyone.
    harmless = role.guild.default_role.permissions & ~discord.Permissions.elevated()
    return bool((granted & _POWERS & ~harmless).value)


def has_hidden_channels(guild: discord.Guild) -> bool:
    """Discord does not tell a bot what each role may do in a channel that the bot cannot view."""
    return not all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def check_choice(role: discord.Role | None, interaction: discord.Interaction) -> None:
    """Refuse a role that this admin may not make the champion role."""
    admin = interaction.user
    if role is None or role.is_default() or role.managed:
        raise WordedError(_("That role cannot be given to anybody. Make one just for champions."))
    if has_powers(role):
        raise WordedError(
            _(
                "That role can moderate or manage, and a card game should not hand that out. "
                "Choose a plain one."
            )
        )
    outranks = isinstance(admin, discord.Member) and (
        admin.id == role.guild.owner_id or admin.top_role > role
    )
    if not (_manages_roles(interaction) and outranks):
        raise WordedError(
            _("You could not assign that role yourself: that takes Manage Roles, and a role above it.")
        )


def _manages_roles(interaction: discord.Interaction) -> bool:
    # In a channel, the same permission may only mean that they can edit that channel's permissions.
    return isinstance(interaction.user, discord.Member) and interaction.user.guild_permissions.manage_roles


async def create_role(
    reply: Reply, guild: discord.Guild, replacing: int | None
) -> discord.Role | Receipt | None:
    """Create a champion role with no permissions, and return it, or a `Receipt` if Discord did not say.

    `replacing` is the champion role that the panel knew of, so a second tap creates nothing.
    """
    services, client = reply.services, reply.interaction.client
    if not _manages_roles(reply.interaction):
        raise WordedError(_("You could not create a role yourself: that takes Manage Roles."))
    if not guild.me.guild_permissions.manage_roles:
        link = invite_link(client, WITH_ROLES)
        raise WordedError(
            _("I need Manage Roles to create the role: [allow it]({link}), and tap again.", link=link)
        )
    async with _creating.setdefault(guild.id, asyncio.Lock()):
        if (await services.servers.get(guild.id)).champion_role_id != replacing:
            return None
        async with reply.speaking_to_all():
            name, reason = _("Solitaire champion"), _("Last week's solitaire champions")
        request = guild.create_role(name=name, permissions=discord.Permissions.none(), reason=reason)
        role = await attempt(f"create a champion role in server {guild.id}", request)
        if isinstance(role, Receipt) and not role.passing:
            raise WordedError(
                _("Discord would not let me create a role. Make one yourself, and choose it below.")
            )
        if isinstance(role, Receipt):
            return role
        # Until the gateway announces the role, the panel and the job would take it for a deleted one.
        if not guild.get_role(role.id):
            with contextlib.suppress(TimeoutError):
                await client.wait_for("guild_role_create", check=role.__eq__, timeout=_GATEWAY_SECONDS)
        await services.roles.choose(guild.id, role.id)
    return role


def champion_problem(client: discord.Client, guild: discord.Guild, server: Server) -> Problem | None:
    role = guild.get_role(server.champion_role_id or 0)
    if role is None:
        return Problem(Snag.CHAMPION_DELETED)
    if has_powers(role):
        return Problem(Snag.CHAMPION_HAS_POWERS)
    if not guild.me.guild_permissions.manage_roles:
        return Problem(Snag.CANNOT_MANAGE_ROLES, link=invite_link(client, WITH_ROLES))
    if guild.me.top_role <= role:
        return Problem(Snag.OUTRANKED)
    return None


@sends(ROLE)
async def move_role(link: DiscordLink, _errand: Errand, change: RoleChange) -> Receipt:
    client, holder = link.client, change.holder
    if change.give:
        guild = client.get_guild(holder.server_id)
        if guild and guild.unavailable:
            return Receipt(Delivery.LATER)
        # Checked each time, since a role can gain powers after it was chosen.
        if not guild or champion_problem(client, guild, Server(guild.id, champion_role_id=holder.role_id)):
            return Receipt(Delivery.REFUSED)
    # By id: without the members intent there is no member object.
    move = client.http.add_role if change.give else client.http.remove_role
    request = move(
        holder.server_id, holder.player_id, holder.role_id, reason=_("Last week's solitaire champions")
    )
    return await attempt(f"move the champion role of server {holder.server_id}", request) or Receipt(
        Delivery.DELIVERED
    )
