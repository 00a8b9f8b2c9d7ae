"""`pyramid-bot run`: the bot's life from login to a signal."""

import asyncio
import contextlib
import logging
import os
import signal
import threading

import aiohttp
import discord

from bot.app import create_bot
from bot.chat.client import Bot
from bot.errors import CommandError
from bot.ops.health import clear_pulse, keep_pulse
from bot.ops.logs import start_logging
from bot.ops.memory import keep_memory_small, release_memory, settle_memory
from bot.ops.metrics import serving_metrics
from bot.play.base.refusals import BusyError
from bot.settings import Settings, typing_warnings, warnings_about
from bot.storage.engine.postgres import CHANNEL_BINDING, wants_channel_binding
from bot.storage.engine.urls import location
from bot.storage.store import Store

log = logging.getLogger(__name__)

# Docker kills the process 10 seconds after asking it to stop.
STOP_SECONDS = 9
_SHARDING_REQUIRED = 4011


async def serve(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        advice = "DISCORD_TOKEN is not set. Put the bot's token in .env, or try `pyramid-bot demo`."
        raise CommandError(" ".join([advice, *typing_warnings()]))
    if not (token.isascii() and token.isprintable()):
        raise CommandError("DISCORD_TOKEN has a line break or another stray character. Paste it again.")
    # Else every start warns that voice, which we do not use, is not installed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = create_bot(settings)
    services = bot.dispatcher.services
    start_logging(lambda: (token, services.keys.daily_secret, services.store.database.url.password))
    # Keeps a failed login to its one line.
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serving_metrics(settings), bot:
        # Before the login, so that a restart loop over a bad database spends none of Discord's sessions.
        await services.open()
        settle_memory()
        services.worker.when_idle = release_memory
        tasks = [
            asyncio.create_task(_connect(bot, token, settings)),
            asyncio.create_task(stop.wait()),
            asyncio.create_task(keep_memory_small()),
            asyncio.create_task(keep_pulse(services, settings)),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            bot.dispatcher.gate.close()
            log.info("Stopping")
            _leave_within(STOP_SECONDS)
        finally:
            tasks[-1].cancel()
            with contextlib.suppress(Exception):
                await asyncio.wait_for(clear_pulse(services.store, settings), 1)
            await bot.close()
            for task in tasks:
                task.cancel()


def _leave_within(seconds: float) -> None:
    """Exit after `seconds` even if closing the gateway or the database hangs.

    Nothing is lost, because a move is saved before it is shown.
    """

    def leave() -> None:
        log.warning("Leaving without waiting any longer for Discord or the database")
        os._exit(0)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()


async def _report_settings(settings: Settings, store: Store) -> None:
    url = store.database.url
    # A database counts as new until it has a daily. Having tables is not enough, since a first start with a
    # wrong token creates them too.
    if await store.days.has_dailies():
        log.info("Using %s", location(url))
    else:
        log.warning(
            "Using %s, which is new. If you expected earlier games, check DATABASE_URL.", location(url)
        )
    for warning in warnings_about(settings):
        log.warning(warning)
    if wants_channel_binding(url):
        log.warning("%s.", CHANNEL_BINDING)


async def _connect(bot: Bot, token: str, settings: Settings) -> None:
    try:
        await bot.login(token)
        # Report these after the login, so that a failed login prints nothing but its own error.
        await _report_settings(settings, bot.dispatcher.services.store)
        # On a first start, make today's deals before connecting, so that no player waits for them. Later
        # deals are made a day ahead.
        await bot.dispatcher.services.dailies.deals.prepare_the_first()
        await bot.connect()
    except BusyError:
        return  # Stopped while those deals were being made.
    except discord.LoginFailure:
        raise CommandError(
            "Discord refused DISCORD_TOKEN. Reset it in the Developer Portal, under Bot."
        ) from None
    except discord.ConnectionClosed as error:
        advice = " Raise SHARD_COUNT." if error.code == _SHARDING_REQUIRED else ""
        raise CommandError(
            f"Discord closed the connection for good, with code {error.code}.{advice}"
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise CommandError(f"Cannot start with Discord: {' '.join(str(error).split())}") from None
