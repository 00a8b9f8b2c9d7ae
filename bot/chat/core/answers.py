"""What Discord's answer to a request made with the bot's own token means."""

import logging
from collections.abc import Awaitable
from datetime import timedelta
from typing import TypeVar

import aiohttp
import discord

from bot.chat.core.quirks import SERVER_ERRORS, TooFastError, raising_at_once
from bot.play.base.link import Delivery, Receipt

# The player takes no DMs from us, shares no server with us, or is unknown. No other refusal is about them.
_DMS_CLOSED = {50007, 50278, 10013}
_SPENT_TOKEN = {10015, 50027}
_OPENING_DMS_TOO_FAST = 40003
# Discord names no time for that.
_AFTER_TOO_MANY_DMS = timedelta(minutes=10)

log = logging.getLogger(__name__)
T = TypeVar("T")


async def attempt(what: str, request: Awaitable[T]) -> T | Receipt:
    """Make a request once, and return its result or what went wrong."""
    try:
        # The outbox does the waiting. If discord.py did, and a time limit cancelled its sleep after a global
        # 429, it would hold back every later request for good.
        with raising_at_once(429, *SERVER_ERRORS):
            return await request
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        receipt = _meaning_of(error)
        # Errors are named and never quoted, since one may hold a URL with a token in it.
        cause = (
            f"HTTP {error.status}, code {error.code}"
            if isinstance(error, discord.HTTPException)
            else type(error).__name__
        )
        log.log(logging.DEBUG if receipt.token_spent else logging.WARNING, "Could not %s: %s", what, cause)
        return receipt


def _meaning_of(error: Exception) -> Receipt:
    if isinstance(error, aiohttp.ClientConnectorError):
        return Receipt(Delivery.LATER)
    if not isinstance(error, discord.HTTPException) or error.status in SERVER_ERRORS:
        return Receipt(Delivery.UNSURE)
    if error.code == _OPENING_DMS_TOO_FAST:
        return Receipt(Delivery.LATER, wait=_AFTER_TOO_MANY_DMS)
    if isinstance(error, TooFastError):
        return Receipt(
            Delivery.LATER, wait=timedelta(seconds=error.seconds), everything_waits=error.is_global
        )
    if error.status == 429:
        return Receipt(Delivery.LATER)
    if error.code in _DMS_CLOSED:
        return Receipt(Delivery.DMS_CLOSED)
    if error.code in _SPENT_TOKEN:
        return Receipt(Delivery.REFUSED, token_spent=True)
    return Receipt(Delivery.GONE if error.status == 404 else Delivery.REFUSED)
