"""Time without a connection to Discord counts as time away, which breaks no streak."""

import discord

from bot.chat.core.rooms import wired
from bot.play.services import Services


@wired
def watch_the_connection(client: discord.Client, services: Services) -> None:
    services.standings.absences.connected = lambda: getattr(client, "connected", True)
