"""Serving `bot.metrics` to Prometheus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prometheus_client import start_http_server

import bot.metrics  # noqa: F401 (importing registers them)
from bot.errors import CommandError
from bot.settings import Settings


@asynccontextmanager
async def serving_metrics(settings: Settings) -> AsyncIterator[None]:
    """Serve from a thread, so that a scrape gets its answer when the bot is too busy to give one."""
    if settings.metrics_port is None:
        yield
        return
    try:
        server, _ = start_http_server(settings.metrics_port, settings.metrics_host)
    except (OSError, UnicodeError) as error:
        raise CommandError(
            f"Cannot serve metrics on {settings.metrics_host}, port {settings.metrics_port}: "
            f"{getattr(error, 'strerror', error)}. Change METRICS_PORT or METRICS_HOST."
        ) from None
    try:
        yield
    finally:
        await asyncio.to_thread(server.shutdown)
        server.server_close()
