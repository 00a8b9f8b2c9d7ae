"""Sending the one post a day that a server can ask for, and redrawing it as people finish."""

from datetime import date, timedelta
from functools import partial

import discord

from bot.chat.core.live import language_of, redraws
from bot.chat.core.rooms import wired
from bot.chat.core.screen import Screen
from bot.chat.features.daily.bulletin import post_screen
from bot.chat.views.delivery import attempt, nonce
from bot.language import speaking
from bot.play.daily.bulletins import Bulletin
from bot.play.daily.posts import KIND
from bot.play.daily.sending import Delivery
from bot.play.services import Services
from bot.storage.records.people import Server

EDIT_PACE = timedelta(seconds=10)


@wired
def send_posts_through(client: discord.Client, services: Services) -> None:
    shards = getattr(client, "shard_ids", None)
    share = len(shards) / client.shard_count if shards and client.shard_count else 1
    services.posts.send_with(partial(_send, client, services), share)


@redraws(KIND, EDIT_PACE)
async def redraw(services: Services, subject: str) -> Screen:
    server_id, day = subject.split()
    server = await services.servers.get(int(server_id))
    screen = post_screen(await services.posts.bulletins.of(server, date.fromisoformat(day)))
    await services.posts.edit_pace.turn()
    return screen


async def _send(
    client: discord.Client, services: Services, bulletin: Bulletin, scheduled: bool
) -> int | Delivery:
    server = bulletin.server
    role = _role_to_ping(client, server) if scheduled else None
    ping = ("@everyone" if role.is_default() else role.mention) if role else None
    with speaking(await language_of(services, server.server_id)):
        screen = post_screen(bulletin, ping)
    mentions = discord.AllowedMentions(
        everyone=bool(role and role.is_default()), users=False, roles=[role] if role else []
    )
    which = "" if scheduled else services.clock()
    sending = client.get_partial_messageable(server.channel_id or 0).send(
        view=screen.view(),
        allowed_mentions=mentions,
        nonce=nonce(f"post {server.server_id} {bulletin.day} {which}"),
    )
    sent = await attempt(f"post in server {server.server_id}", sending)
    return sent if isinstance(sent, Delivery) else sent.id


def _role_to_ping(client: discord.Client, server: Server) -> discord.Role | None:
    guild = client.get_guild(server.server_id)
    return guild.get_role(server.role_id) if guild and server.role_id else None
