"""Which role a game may hand out, what keeps the bot from doing so, and the handing out itself."""

import discord

from bot.chat.core.answers import attempt
from bot.chat.core.link import DiscordLink, sends
from bot.chat.views.invite import WITH_ROLES, invite_link
from bot.language import _
from bot.play.base.link import Outcome, Receipt
from bot.play.daily.champions import ROLE, RoleChange
from bot.storage.records.outbox import Errand
from bot.storage.records.people import Server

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


def has_powers(role: discord.Role) -> bool:
    """Whether a role lets its holders moderate or manage, anywhere in its server."""
    granted = role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    # A new role copies what everyone may do, which by default includes Mention Everyone.
    harmless = role.guild.default_role.permissions & ~discord.Permissions.elevated()
    return bool((granted & _POWERS & ~harmless).value)


def objection(role: discord.Role | None, interaction: discord.Interaction) -> str | None:
    """Say why this admin may not make this the champion role."""
    admin = interaction.user
    if role is None or role.is_default() or role.managed:
        return _("That role cannot be given to anybody. Make one just for champions.")
    if has_powers(role):
        return _(
            "That role can moderate or manage, and a card game should not hand that out. Choose a plain one."
        )
    outranks = isinstance(admin, discord.Member) and (
        admin.id == role.guild.owner_id or admin.top_role > role
    )
    if not (interaction.permissions.manage_roles and outranks):
        return _("You could not assign that role yourself: that takes Manage Roles, and a role above it.")
    return None


def champion_problem(client: discord.Client, guild: discord.Guild, server: Server) -> str | None:
    role = guild.get_role(server.champion_role_id or 0)
    if role is None:
        return _("The champion role has been deleted.")
    if has_powers(role):
        return _("The champion role can moderate or manage, so I give it to nobody.")
    if not guild.me.guild_permissions.manage_roles:
        link = invite_link(client, WITH_ROLES)
        return _("I need Manage Roles to move the champion role: [allow it]({link}).", link=link)
    if guild.me.top_role <= role:
        return _("To move the champion role, I need my own role above it in Server Settings, under Roles.")
    return None


@sends(ROLE)
async def move_role(link: DiscordLink, _errand: Errand, change: RoleChange) -> Receipt:
    client, holder = link.client, change.holder
    if change.give:
        guild = client.get_guild(holder.server_id)
        if guild and guild.unavailable:
            return Receipt(Outcome.LATER)
        # Checked each time, since a role can gain powers after it was chosen.
        if not guild or champion_problem(client, guild, Server(guild.id, champion_role_id=holder.role_id)):
            return Receipt(Outcome.REFUSED)
    # By id: without the members intent there is no member object.
    move = client.http.add_role if change.give else client.http.remove_role
    request = move(
        holder.server_id, holder.player_id, holder.role_id, reason=_("Last week's solitaire champions")
    )
    return await attempt(f"move the champion role of server {holder.server_id}", request) or Receipt(
        Outcome.DELIVERED
    )
