"""Writing and sending the one post a day that a server can ask for."""

import hashlib
import logging
from functools import partial

import aiohttp
import discord

from bot.chat.core.ids import Do
from bot.chat.core.rooms import wired
from bot.chat.core.screen import PRIMARY, Screen, button
from bot.chat.core.words import dotted, lines
from bot.chat.views.standings import standing_line
from bot.language import _, ngettext, short_date
from bot.language.names import game_name
from bot.play.base.days import Calendar
from bot.play.daily.deals import DAILY_KEYS
from bot.play.daily.posts import Delivery
from bot.play.people.standings import Period
from bot.play.services import Services
from bot.storage.records.people import Server

# Ties can put a whole server on the podium.
_PODIUM_ROWS = 6

log = logging.getLogger(__name__)


@wired
def send_posts_through(client: discord.Client, services: Services) -> None:
    services.posts.send_with(partial(_send, client, services))


async def _send(client: discord.Client, services: Services, server: Server, calendar: Calendar) -> Delivery:
    guild = client.get_guild(server.server_id)
    role = guild.get_role(server.role_id) if guild and server.role_id else None
    screen = await _screen(services, server, calendar, role)
    mentions = discord.AllowedMentions(
        everyone=bool(role and role.is_default()), users=False, roles=[role] if role else []
    )
    # With a nonce, Discord drops the repeat of a post that did arrive.
    nonce = hashlib.shake_128(f"post {server.server_id} {calendar.last_closed}".encode()).hexdigest(8)
    channel = client.get_partial_messageable(server.channel_id or 0)
    try:
        await channel.send(view=screen.view(), allowed_mentions=mentions, nonce=nonce)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Could not post in server %s: %r", server.server_id, error)
        return _what_became_of_it(error)
    return Delivery.SENT


def _what_became_of_it(error: Exception) -> Delivery:
    match error:
        case aiohttp.ClientConnectorError():
            return Delivery.NEVER_LEFT
        case discord.NotFound():
            return Delivery.CHANNEL_GONE
        case discord.HTTPException() if error.status < 500:
            return Delivery.REFUSED
    return Delivery.UNSURE


async def _screen(
    services: Services, server: Server, calendar: Calendar, role: discord.Role | None
) -> Screen:
    dealt = _("**The dailies of {day} are dealt**", day=short_date(calendar.today.day))
    parts = [f"{dealt} {'@everyone' if role.is_default() else role.mention}" if role else dealt]
    for key in DAILY_KEYS:
        ranking = await services.standings.ranking(server.server_id, key, Period.YESTERDAY, calendar)
        podium = [standing_line(standing, one_day=True) for standing in ranking if standing.place <= 3]
        if (more := len(podium) - _PODIUM_ROWS) > 0:
            podium[_PODIUM_ROWS:] = [ngettext("and {count} more", "and {count} more", more)]
        if ranking:
            players = ngettext("{count} player", "{count} players", len(ranking))
            parts.append(lines(dotted(_("**Yesterday's {game}**", game=game_name(key)), players), *podium))
    if streak := await services.standings.server_streak(server.server_id, calendar.last_closed):
        parts.append(ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", streak))
    else:
        parts.append(_("Nobody played yesterday. Start a streak!"))
    buttons = [
        button(_("Play {game}", game=game_name(key)), Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS
    ]
    return Screen([*parts, buttons])
