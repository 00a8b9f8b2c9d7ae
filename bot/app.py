"""Wiring: settings in, a Discord client out."""

import discord

from bot.chat.client import Bot
from bot.play.base.clock import Clock
from bot.play.base.worker import Worker
from bot.play.services import Services
from bot.settings import Settings
from bot.storage.store import Store

__all__ = ["create_bot"]


def create_bot(settings: Settings) -> Bot:
    """Return a discord.py client that is not yet connected. It needs no token until it logs in."""
    return Bot(create_services(settings), settings.shard_count, settings.shards)


def create_services(settings: Settings, clock: Clock = discord.utils.utcnow) -> Services:
    secret = settings.daily_secret and settings.daily_secret.get_secret_value()
    return Services(Store(settings.database_url), clock, Worker(), settings.daily_timezone, secret or None)
