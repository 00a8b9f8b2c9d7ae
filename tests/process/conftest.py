"""Each test gets a loopback Discord, and real bot processes that are checked and gone when it ends."""

import asyncio
import contextlib
import sqlite3
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.storage.store import Store
from tests.loopback.player import Player, check_games
from tests.loopback.process import PATIENCE_SECONDS, BotProcess
from tests.loopback.server import Discord
from tests.support.databases import opened
from tests.support.forking import ForkedBot, Nursery


class Site:
    """One installation: its settings, its processes and its players."""

    def __init__(self, discord, folder, url, nursery, exhaustive):
        self.discord = discord
        self.url = url
        self.processes = []
        self.players = []
        self._folder = folder
        self._nursery = nursery
        self._exhaustive = exhaustive
        # Where it is about noon, so that no day turns in the middle of a test.
        self.zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"

    @property
    def file(self):
        return Path(self.url.partition(":///")[2])

    async def spawn(self, *arguments, **settings):
        """Under --exhaustive, this starts a new interpreter."""
        return await self._spawn(arguments, settings, fork=not self._exhaustive)

    async def _spawn(self, arguments, settings, fork):
        settings = {
            "database_url": self.url,
            "daily_timezone": self.zone,
            "shipped_dailies": 1,
            "no_work_ahead": 1,
        } | settings
        # Another clock has to be in place before the bot is imported.
        if fork and self._nursery and "clock_starts_at" not in settings:
            process = ForkedBot(self._nursery, self.discord, self._folder, **settings)
        else:
            process = BotProcess(self.discord, self._folder, **settings)
        self.processes.append(await process.spawn(*arguments))
        return self.processes[-1]

    async def start(self, **settings):
        if not self.processes:
            # Quicker here than in a new process. For a start with nothing spared, use `spawn`.
            async with opened(self.url):
                pass
        # Dealing ahead keeps a core busy for longer than most tests last.
        return await (await self._spawn(["run"], settings, fork=True)).connected()

    async def finish(self, *arguments, **settings):
        """Run a command to its end, and return its exit code and standard error."""
        process = await self.spawn(*arguments, **settings)
        process.expect_errors("^pyramid-bot: ")
        return await process.ended(), process.log

    async def join(self, command="play", server=0, **options):
        self.players.append(await Player(self.discord, server).open(command, **options))
        return self.players[-1]

    async def crowd(self, size):
        return [await self.join(game=("pyramid", "anubis")[number % 2]) for number in range(size)]

    @contextlib.asynccontextmanager
    async def playing(self):
        tasks = [asyncio.create_task(player.keep_tapping()) for player in self.players]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends

    @property
    def moves_seen(self):
        return sum(sum(player.seen.values()) for player in self.players)

    async def check(self):
        """Nothing seen is lost, nothing is played twice, and everyone's next tap works."""
        await check_games(self.url, self.players)
        for player in self.players:
            await player.advance()
        await check_games(self.url, self.players)

    @contextlib.asynccontextmanager
    async def store(self):
        store = Store(self.url)
        try:
            yield store
        finally:
            await store.database.close()

    @contextlib.contextmanager
    def locked(self):
        """Hold SQLite's write lock, as an operator's open transaction would."""
        with contextlib.closing(sqlite3.connect(self.file, timeout=PATIENCE_SECONDS)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture(scope="session")
def nursery():
    """None but on Linux: the system libraries of macOS do not survive a fork."""
    with contextlib.closing(Nursery()) if sys.platform == "linux" else contextlib.nullcontext() as nursery:
        yield nursery


@pytest.fixture
async def site(discord, tmp_path, sqlite_url, nursery, exhaustive):
    site = Site(discord, tmp_path, sqlite_url, nursery, exhaustive)
    yield site
    for process in site.processes:
        await process.destroy()
        print(process.log)
    assert not [surprise for process in site.processes for surprise in process.surprises]
    assert not discord.invalid


@pytest.fixture
def postgres_site(postgres, site):
    site.url = postgres.new_database()
    return site
