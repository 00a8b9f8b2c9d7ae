"""A request that answers no interaction, and what became of it."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.play.daily.sending import Delivery

# Within the claim on a post, and longer than discord.py's own retries.
_PATIENCE_SECONDS = 40
_OPENING_DMS_TOO_FAST = 40003

log = logging.getLogger(__name__)
T = TypeVar("T")


def nonce(name: str) -> str:
    """With a nonce, Discord drops the repeat of a message that did arrive."""
    return hashlib.shake_128(name.encode()).hexdigest(8)


async def attempt(what: str, request: Awaitable[T]) -> T | Delivery:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await request
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Could not %s: %r", what, error)
        return _what_became_of_it(error)


def _what_became_of_it(error: Exception) -> Delivery:
    match error:
        case aiohttp.ClientConnectorError():
            return Delivery.NEVER_LEFT
        case discord.NotFound():
            return Delivery.GONE
        case discord.HTTPException() if error.status == 429 or error.code == _OPENING_DMS_TOO_FAST:
            return Delivery.TOO_FAST
        case discord.HTTPException() if error.status < 500:
            return Delivery.REFUSED
    return Delivery.UNSURE
