"""How a feature joins the bot: importing its modules registers its buttons, and these."""

from collections.abc import Callable

import discord

from bot.play.services import Services

Wiring = Callable[[discord.Client, Services], None]

WIRINGS: list[Wiring] = []


def wired(wiring: Wiring) -> Wiring:
    """Register a function that hands `play` its ways of reaching Discord, once for each new client."""
    WIRINGS.append(wiring)
    return wiring
