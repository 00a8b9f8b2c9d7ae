"""Databases for tests that work on one directly."""

from contextlib import asynccontextmanager

from bot.storage.database import Database


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await database.open()
        yield database
    finally:
        await database.close()
