"""The one post a day that a server can ask for."""

import asyncio
import logging
from datetime import date
from functools import partial

import aiohttp
import discord

from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, Screen, button
from bot.chat.core.words import count, lines, short_date
from bot.chat.features.standings.leaderboard import standing_line
from bot.play.base.days import ONE_DAY, Calendar
from bot.play.daily.dailies import DAILY_KEYS
from bot.play.game.new_games import id_from
from bot.play.people.standings import Period
from bot.play.services import Services
from bot.storage.records import Server
from rules import VARIANTS

# Ties can put a whole server on the podium.
_PODIUM_ROWS = 6
_NETWORK_ERRORS = aiohttp.ClientError, OSError

log = logging.getLogger(__name__)


async def send_due_posts(client: discord.Client, services: Services, calendar: Calendar) -> bool:
    """Post yesterday's results wherever that is still to do. Return False if some should be tried again."""
    yesterday = calendar.today.day - ONE_DAY
    if calendar.last_closed != yesterday:
        return True
    done = True
    for server in await services.servers.awaiting_post(yesterday):
        posting = asyncio.create_task(_post(client, services, server, calendar, yesterday))
        try:
            done &= await asyncio.shield(posting)
        except asyncio.CancelledError:
            # A stop between the claim and the sending would lose the post.
            await asyncio.wait([posting])
            raise
        except Exception:
            log.exception("The daily post for server %s failed", server.server_id)
            done = False
    return done


async def _post(
    client: discord.Client, services: Services, server: Server, calendar: Calendar, day: date
) -> bool:
    """Return False if Discord could not be reached at all, so that trying later cannot double the post."""
    screen = await _screen(services, server, calendar)
    # Claimed before it is sent: a crash in between loses one post, where the other order would double it.
    if not server.channel_id or not await services.servers.claim_post(server.server_id, day):
        return True
    role = [discord.Object(server.role_id)] if server.role_id else []
    mentions = discord.AllowedMentions(everyone=server.role_id == server.server_id, users=False, roles=role)
    # With a nonce, Discord drops the repeat of a post that did arrive, but only for a few minutes.
    nonce = id_from(f"post {server.server_id} {day}")
    channel = client.get_partial_messageable(server.channel_id)
    send = partial(channel.send, view=screen.view(), allowed_mentions=mentions, nonce=nonce)
    try:
        try:
            await send()
        except aiohttp.ClientConnectorError:
            await services.servers.release_post(server.server_id, day)
            return False
        except (discord.DiscordServerError, *_NETWORK_ERRORS):
            await send()
    except (discord.HTTPException, *_NETWORK_ERRORS) as error:
        log.warning("Could not post in server %s: %r", server.server_id, error)
        await services.servers.note_failed_post(
            server.server_id, channel_gone=isinstance(error, discord.NotFound)
        )
    return True


async def _screen(services: Services, server: Server, calendar: Calendar) -> Screen:
    role = "@everyone" if server.role_id == server.server_id else f"<@&{server.role_id}>"
    parts = [
        f"**The dailies of {short_date(calendar.today.day)} are dealt**"
        + (f" {role}" if server.role_id else "")
    ]
    for key in DAILY_KEYS:
        table = await services.standings.table(server.server_id, key, Period.YESTERDAY, calendar)
        podium = [standing_line(standing, Period.YESTERDAY) for standing in table if standing.place <= 3]
        more = f"and {len(podium) - _PODIUM_ROWS} more" if len(podium) > _PODIUM_ROWS else None
        if table:
            heading = f"**Yesterday's {VARIANTS[key].name}** · {count(len(table), 'player')}"
            parts.append(lines(heading, *podium[:_PODIUM_ROWS], more))
    streak = await services.standings.server_streak(server.server_id, calendar.last_closed)
    parts.append(
        f"🔥 Server streak: {count(streak, 'day')}" if streak else "Nobody played yesterday. Start a streak!"
    )
    buttons = [button(f"Play {VARIANTS[key].name}", Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS]
    return Screen([*parts, buttons])
