"""Drawing and editing live messages. `bot.play.base.live` decides when, and says how to use them."""

import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import aiohttp
import discord

from bot.chat.core.quirks import TOO_MANY_EDITS
from bot.chat.core.rooms import wired
from bot.chat.core.screen import Screen
from bot.language import current, language_for, speaking
from bot.play.base.live import Edit
from bot.play.services import Services
from bot.storage.records.live import LiveMessage

# Discord's 15 minutes, less the time that an edit may spend on its way.
TOKEN_LIFE = timedelta(minutes=14, seconds=45)
_SPENT_TOKEN = {10015, 50027}
_OUTCOMES = {10008: Edit.GONE, 10003: Edit.CHANNEL_GONE, TOO_MANY_EDITS: Edit.LATER}

log = logging.getLogger(__name__)


class Final(NamedTuple):
    """The last screen that a message will show."""

    screen: Screen


Redraw = Callable[[Services, str], Awaitable[Screen | Final | None]]


def redraws(kind: str, pace: timedelta) -> Callable[[Redraw], Redraw]:
    """Register `async def redraw(services, subject)` for a kind of message, to run at most once in `pace`.

    It reads the database and returns a `Screen`, a `Final` one, or None to leave the message as it is for
    good. It may run in any process, and again after a crash. Its mentions ping nobody.
    """

    def register(redraw: Redraw) -> Redraw:
        wired(
            lambda client, services: services.live.add_kind(
                kind, pace, partial(_edit, client, services, redraw)
            )
        )
        return redraw

    return register


async def language_of(services: Services, server_id: int | None, seen: str | None = None) -> str:
    """The language of a message that a whole channel reads: its admin's choice, or else the one last seen."""
    server = await services.servers.get(server_id) if server_id else None
    return language_for(server.language, seen, server.seen_language) if server else language_for(seen)


def bot_is_in_channel(interaction: discord.Interaction) -> bool:
    """Whether this is a server that has the bot user, or the bot's own DM."""
    if interaction.guild_id:
        return interaction.client.get_guild(interaction.guild_id) is not None
    return not interaction.context.private_channel


def reached_through(
    interaction: discord.Interaction, kind: str, subject: str, message: discord.Message
) -> LiveMessage:
    """Describe a message that an interaction has sent, or has answered by editing or by a silent deferral."""
    shared = interaction.guild_id and not message.flags.ephemeral
    return LiveMessage(
        kind=kind,
        subject=subject,
        server_id=interaction.guild_id if shared else None,
        language=language_for(interaction.guild_locale) if shared else current(),
        channel_id=interaction.channel_id or 0,
        message_id=message.id,
        by_channel=bot_is_in_channel(interaction) and not message.flags.ephemeral,
        token=interaction.token,
        token_expires_at=interaction.created_at + TOKEN_LIFE,
    )


async def _edit(client: discord.Client, services: Services, redraw: Redraw, message: LiveMessage) -> Edit:
    if not (message.token or message.by_channel):
        return Edit.BARRED
    with speaking(await language_of(services, message.server_id, message.language)):
        drawn = await redraw(services, message.subject)
    if drawn is None:
        return Edit.FINAL
    outcome = await _deliver(client, services, message, drawn.screen if isinstance(drawn, Final) else drawn)
    return Edit.FINAL if outcome is Edit.SHOWN and isinstance(drawn, Final) else outcome


async def _deliver(client: discord.Client, services: Services, message: LiveMessage, screen: Screen) -> Edit:
    """A token goes first: it needs no permission, and spends neither the channel's limit nor the bot's."""
    if message.token:
        webhook = discord.Webhook.partial(client.application_id or 0, message.token, client=client)
        outcome = await _attempt(partial(webhook.edit_message, message.message_id), message, screen)
        if outcome in (Edit.SHOWN, Edit.LATER):
            return outcome
        await services.live.drop_token(message)
        if not message.by_channel:
            return outcome
    in_channel = client.get_partial_messageable(message.channel_id).get_partial_message(message.message_id)
    return await _attempt(in_channel.edit, message, screen)


async def _attempt(edit: Callable[..., Awaitable[object]], message: LiveMessage, screen: Screen) -> Edit:
    # Errors are named and never quoted, since one may hold a URL with the token in it.
    try:
        await edit(
            view=screen.view(), attachments=screen.files(), allowed_mentions=discord.AllowedMentions.none()
        )
    except discord.HTTPException as error:
        if error.code not in _SPENT_TOKEN:
            log.warning("Discord refused an edit of the %s %s: %s", message.kind, message.subject, error.code)
        passing = error.status == 429 or error.status >= 500
        return _OUTCOMES.get(error.code, Edit.LATER if passing else Edit.BARRED)
    except (aiohttp.ClientError, OSError) as error:
        log.warning("Could not edit the %s %s: %s", message.kind, message.subject, type(error).__name__)
        return Edit.LATER
    return Edit.SHOWN
