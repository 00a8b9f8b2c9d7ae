"""What the benchmarks of the real process share: an installation on loopback, and meters."""

import argparse
import asyncio
import contextlib
import os
import statistics
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import psutil

from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import Discord
from tests.support.postgres import Postgres

MOST_MEGABYTES = 170


@dataclass
class Site:
    discord: Discord
    bots: list[BotProcess]
    url: str

    def gateways(self) -> list[psutil.Process]:
        return [bot.process for bot in self.bots]

    def tree(self) -> list[psutil.Process]:
        """The gateways and their solvers."""
        return [each for gateway in self.gateways() for each in (gateway, *gateway.children())]

    async def idle(self) -> None:
        """Wait until the work in the background is done."""
        while True:
            cpu = cpu_meter(self.tree)
            await asyncio.sleep(1)
            if cpu() < 0.025:
                return

    @property
    def megabytes(self) -> float:
        """The most that any one gateway has held."""
        peaks = (
            Path(f"/proc/{bot.process.pid}/status").read_text().partition("VmHWM:")[2] for bot in self.bots
        )
        return max(int(peak.split()[0]) for peak in peaks) * 1024 / 1e6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout to measure first")
    parser.add_argument("--postgres", action="store_true", help="use a new PostgreSQL, from $POSTGRES_BIN")


@contextlib.contextmanager
def database(postgres: bool) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        if postgres:
            yield stack.enter_context(contextlib.closing(Postgres(os.environ["POSTGRES_BIN"]))).new_database()
        else:
            yield f"sqlite:///{folder}/games.db"


@contextlib.asynccontextmanager
async def running(
    url: str, servers: int, checkout: Path | None = None, processes: int = 1, *, stocking: bool = False
) -> AsyncIterator[Site]:
    """Run a checkout's bot, at about noon of its day, and fail if it logs an error.

    A new installation makes its dailies ahead, and is `stocking` the deals that are played. Without that,
    the solver works only when asked.
    """
    settings = {
        "database_url": url,
        "daily_timezone": f"Etc/GMT{datetime.now(UTC).hour - 12:+d}",
        "shard_count": processes,
        "pythonpath": (checkout or ROOT).resolve(),
        "no_work_ahead": "" if stocking or checkout else 1,
    }
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(servers) as discord:
            bots = [BotProcess(discord, folder, shard_ids=shard, **settings) for shard in range(processes)]
            for bot in bots:
                await bot.spawn("run")
            try:
                yield Site(discord, [await bot.ready() for bot in bots], url)
            finally:
                for bot in bots:
                    await bot.destroy()
            surprises = [*(surprise for bot in bots for surprise in bot.surprises), *discord.invalid]
            assert checkout or not surprises, surprises[0]


def cpu_meter(processes: Callable[[], Sequence[psutil.Process]]) -> Callable[[], float]:
    """Return a function that gives the CPU seconds which some processes have used since this call."""

    def used() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in processes())

    start = used()
    return lambda: used() - start


def unshared_megabytes(process: psutil.Process) -> float:
    """Return the memory that the kernel cannot drop, or 0 if the process has ended."""
    with contextlib.suppress(psutil.NoSuchProcess):
        memory = process.memory_info()
        return (memory.rss - memory.shared) / 1e6
    return 0


def spread(waits: Sequence[float]) -> str:
    percentiles = statistics.quantiles(waits, n=100, method="inclusive")
    figures = {"p50": percentiles[49], "p99": percentiles[98], "slowest": max(waits)}
    return ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in figures.items())
