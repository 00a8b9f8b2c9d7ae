"""Adding the bot to a server: the link, and the settings that Add App goes by."""

import logging

import discord

# All that the plain invite asks for: two for the daily post, and one for boards.
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
# Offered by `/setup`, to an admin who chooses a champion role.
WITH_ROLES = PERMISSIONS | discord.Permissions(manage_roles=True)

log = logging.getLogger(__name__)


def invite_link(client: discord.Client, permissions: discord.Permissions = PERMISSIONS) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


def check_install_settings(application: discord.AppInfo) -> None:
    """Warn if Add App would give servers the commands without the bot user."""
    config = application.guild_integration_config
    params = (config and config.oauth2_install_params) or application.install_params
    if params and "bot" not in params.scopes:
        log.warning(
            "Servers that use Add App will get no bot user, and so no daily post. In the Developer Portal, "
            "under Installation, add the bot scope to Guild Install."
        )
