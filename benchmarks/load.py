"""The real bot under load, over the loopback Discord. Exits with 1 if a target is missed.

    python -m benchmarks.load [--seconds 60] [--database-url URL]

First every player taps at a steady pace while the solver is kept busy. Then they tap without pause, a few
at a time, until there have been ten times as many taps. Last, all tap at once, which saturates the bot.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import psutil
from PIL import Image

from tests.loopback.player import Player, check_games
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

PLAYERS = 150
SERVERS = 50
PACE_SECONDS = 3
FEW_AT_A_TIME = 8
FRAMES_SAMPLED = 200
MOST_CPU_SHARE = 0.5
MOST_GROWTH = 0.1
MOST_MEGABYTES = 150


@dataclass
class Taps:
    waits: list[float] = field(default_factory=list)
    missed: int = 0
    """Late, refused or failed."""
    frames: list[bytes] = field(default_factory=list)
    start: float = field(default_factory=time.monotonic)
    end: float = 0

    async def make(self, player: Player) -> None:
        before, tap = player.look(), player.tap()
        if await tap.outcome() is player.board and player.look() != before:
            self.waits.append(tap.answered_after)
            if len(self.waits) % 10 == 0 and len(self.frames) < FRAMES_SAMPLED:
                self.frames += player.board.files.values()
        else:
            self.missed += 1
        self.end = time.monotonic()

    def summary(self) -> str:
        percentiles = statistics.quantiles(self.waits, n=100)
        return (
            f"{len(self.waits)} taps at {len(self.waits) / (self.end - self.start):.0f} a second, "
            f"{self.missed} missed; p50 {percentiles[49] * 1000:.0f} ms, "
            f"p99 {percentiles[98] * 1000:.0f} ms, slowest {max(self.waits) * 1000:.0f} ms"
        )


def cpu_meter(process: psutil.Process) -> Callable[[], float]:
    """Return a function that gives the CPU seconds which a process has used since this call."""
    start = sum(process.cpu_times()[:2])
    return lambda: sum(process.cpu_times()[:2]) - start


def default_encoding_seconds(png: bytes) -> float:
    frame = Image.open(BytesIO(png)).convert("RGB")
    start = time.process_time()
    frame.save(BytesIO(), "PNG")
    return time.process_time() - start


async def keep_solver_busy(discord: Discord) -> None:
    """Ask for a deal so rare that every search takes its whole budget."""
    while True:
        await Player(discord).open(game="anubis", rows=10, passes=1)


async def tap_steadily(players: list[Player], seconds: int) -> Taps:
    taps, chance = Taps(), random.Random(0)

    async def play(player: Player, offset: float) -> None:
        for second in range(0, seconds, PACE_SECONDS):
            await asyncio.sleep(taps.start + offset + second - time.monotonic())
            await taps.make(player)

    await asyncio.gather(*(play(player, chance.uniform(0, PACE_SECONDS)) for player in players))
    return taps


async def tap_flat_out(players: list[Player], total: int, at_once: int) -> Taps:
    taps, begun, turns = Taps(), itertools.count(), asyncio.Semaphore(at_once)

    async def play(player: Player) -> None:
        while next(begun) < total:
            async with turns:
                await taps.make(player)

    await asyncio.gather(*map(play, players))
    return taps


async def measure(discord: Discord, bot: BotProcess, url: str, seconds: int) -> bool:
    players = [
        await Player(discord, number % SERVERS).open(command, game=game)
        for number, command, game in zip(
            range(PLAYERS), itertools.cycle(["play", "play", "daily"]), itertools.cycle(["pyramid", "anubis"])
        )
    ]
    askers = [asyncio.create_task(keep_solver_busy(discord)) for _ in range(2)]
    bot_cpu, solver_cpu = cpu_meter(bot.process), cpu_meter(await bot.solver())
    steady = await tap_steadily(players, seconds)
    # The askers' deals and the bot's idle work are charged to the taps too.
    per_tap, busy = bot_cpu() / len(steady.waits), solver_cpu() / seconds
    early = bot.process.memory_info().rss / 1e6
    for asker in askers:
        asker.cancel()
    default = statistics.mean(map(default_encoding_seconds, steady.frames))
    print(f"{PLAYERS} players, a tap each every {PACE_SECONDS} s: {steady.summary()}")
    print(f"  The solver used {busy:.0%} of a core")
    print(
        f"  CPU: {per_tap * 1000:.1f} ms a tap, against {default * 1000:.1f} ms for a default RGB PNG "
        f"of the same frames: {per_tap / default:.2f}"
    )

    more = await tap_flat_out(players, 9 * len(steady.waits), FEW_AT_A_TIME)
    late = bot.process.memory_info().rss / 1e6
    print(f"{FEW_AT_A_TIME} at a time, without pause: {more.summary()}")
    print(f"  Memory: {early:.1f} MB, and {late:.1f} MB after ten times the taps: {late / early - 1:+.1%}")

    saturated = await tap_flat_out(players, len(steady.waits), PLAYERS)
    peak = bot.process.memory_info().rss / 1e6
    print(f"All at once, without pause: {saturated.summary()}")
    print(f"  Memory: {peak:.1f} MB")
    await check_games(url, players)
    print("Every move shown is stored, once.")
    return (
        not steady.missed
        and per_tap <= MOST_CPU_SHARE * default
        and late < early * (1 + MOST_GROWTH)
        and max(late, peak) < MOST_MEGABYTES
    )


async def run(folder: Path, url: str | None, seconds: int) -> bool:
    url = url or f"sqlite:///{folder}/games.db"
    async with Discord(SERVERS) as discord:
        bot = await BotProcess(discord, folder, database_url=url).spawn("run")
        try:
            met = await measure(discord, await bot.ready(), url, seconds)
        finally:
            await bot.destroy()
        print(*bot.surprises, *discord.invalid, sep="\n", end="")
        return met and not bot.surprises and not discord.invalid


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bot under load.")
    parser.add_argument("--seconds", type=int, default=60, help="how long the steady pace lasts")
    parser.add_argument("--database-url", help="an empty PostgreSQL database on 127.0.0.1, instead of SQLite")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(run(Path(folder), args.database_url, args.seconds)) else 1


if __name__ == "__main__":
    sys.exit(main())
