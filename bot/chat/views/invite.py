"""The link that adds the bot to a server."""

import discord

# All that the plain invite asks for: two for the daily post, and one for boards.
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
# Offered by `/setup`, to an admin who chooses a champion role.
WITH_ROLES = PERMISSIONS | discord.Permissions(manage_roles=True)


def invite_link(client: discord.Client, permissions: discord.Permissions = PERMISSIONS) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)
