"""The real bot under load, over the loopback Discord. Exits with 1 if a target is missed.

    python -m benchmarks.load [--against CHECKOUT] [--postgres] [--processes 2] [--seconds 40]

500 games are open, in every theme and both decks of colours, a third of them dailies. First their players tap
at a steady pace. Then 150 at a time tap without pause, which saturates the bot.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import sys
import time
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import Image

from benchmarks.site import MOST_MEGABYTES, Site, add_arguments, cpu_meter, database, running, spread
from bot.render.paint.themes import THEMES
from tests.loopback.player import Player, check_games

PLAYERS = 500
SERVERS = 50
PACE_SECONDS = 20
AT_ONCE = 150
FRAMES_SAMPLED = 50
MOST_SHARE_OF_ENCODING = 0.2


class Figures(NamedTuple):
    cpu_per_tap: float
    saturation: float
    met: bool


@dataclass
class Taps:
    waits: list[float] = field(default_factory=list)
    missed: int = 0
    """Late, refused or failed."""
    frames: list[bytes] = field(default_factory=list)
    start: float = field(default_factory=time.monotonic)
    end: float = 0

    @property
    def per_second(self) -> float:
        return len(self.waits) / (self.end - self.start)

    async def make(self, player: Player) -> None:
        before, tap = player.look(), player.tap()
        if await player.follow(tap) and player.look() != before:
            self.waits.append(tap.answered_after)
            if len(self.waits) % 10 == 0 and len(self.frames) < FRAMES_SAMPLED:
                self.frames += player.board.files.values()
        else:
            self.missed += 1
        self.end = time.monotonic()

    def __str__(self) -> str:
        return f"{self.per_second:.0f} taps a second, {self.missed} missed; {spread(self.waits)}"


def default_encoding_seconds(png: bytes) -> float:
    frame = Image.open(BytesIO(png)).convert("RGB")
    start = time.process_time()
    frame.save(BytesIO(), "PNG")
    return time.process_time() - start


async def seat_players(site: Site) -> list[Player]:
    chance, players = random.Random(0), []
    for number in range(PLAYERS):
        command, game = ("play", "play", "daily")[number % 3], ("pyramid", "anubis")[number % 2]
        player = await Player(site.discord, number % SERVERS).open(command, game=game)
        for choice in (f"theme:{chance.choice(list(THEMES))}", f"prefer:four_colour:{chance.random() < 0.3}"):
            panel = await player.command("settings").outcome()
            await site.discord.click(player.server, player.id, panel, choice).outcome()
        players.append(player)
    return players


async def tap_steadily(players: list[Player], seconds: int) -> Taps:
    taps, chance = Taps(), random.Random(0)

    async def play(player: Player, offset: float) -> None:
        for second in range(0, seconds, PACE_SECONDS):
            await asyncio.sleep(taps.start + offset + second - time.monotonic())
            await taps.make(player)

    await asyncio.gather(*(play(player, chance.uniform(0, PACE_SECONDS)) for player in players))
    return taps


async def tap_flat_out(players: list[Player], total: int) -> Taps:
    taps, begun, turns = Taps(), itertools.count(), asyncio.Semaphore(AT_ONCE)

    async def play(player: Player) -> None:
        while next(begun) < total:
            async with turns:
                await taps.make(player)

    await asyncio.gather(*map(play, players))
    return taps


def postgres_processes() -> list[psutil.Process]:
    return [process for process in psutil.process_iter(["name"]) if process.info["name"] == "postgres"]


async def measure(args: argparse.Namespace, checkout: Path | None) -> Figures:
    print(checkout or "This checkout")
    with database(args.postgres) as url:
        async with running(url, SERVERS, checkout, args.processes, stocking=args.stocking) as site:
            players = await seat_players(site)
            gateways = [bot.process for bot in site.bots]
            bot_cpu, database_cpu = cpu_meter(lambda: gateways), cpu_meter(postgres_processes)
            steady = await tap_steadily(players, args.seconds)
            # The bot's idle work is charged to the taps too.
            per_tap, in_database = bot_cpu() / len(steady.waits), database_cpu() / len(steady.waits)
            default = statistics.mean(map(default_encoding_seconds, steady.frames))
            print(f"  Steady: {steady}")
            print(f"  CPU: {per_tap * 1000:.1f} ms a tap, {per_tap / default:.2f} of a default RGB PNG")
            if args.postgres:
                print(f"  PostgreSQL's CPU: {in_database * 1000:.2f} ms a tap")
            bot_cpu = cpu_meter(lambda: gateways)
            flat_out = await tap_flat_out(players, args.taps)
            print(f"  Saturated: {flat_out}; {bot_cpu() / len(flat_out.waits) * 1000:.1f} ms of CPU a tap")
            print(f"  Memory: at most {site.megabytes:.0f} MB")
            if not checkout:
                await check_games(url, players)
                print("  Every move shown is stored, once.")
            met = not steady.missed and per_tap <= MOST_SHARE_OF_ENCODING * default
            return Figures(per_tap, flat_out.per_second, met and site.megabytes <= MOST_MEGABYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bot under load.")
    add_arguments(parser)
    parser.add_argument("--processes", type=int, default=1, help="a shard each")
    parser.add_argument("--stocking", action="store_true", help="while a new installation stocks its deals")
    parser.add_argument("--seconds", type=int, default=40, help="how long the steady pace lasts")
    parser.add_argument("--taps", type=int, default=3000, help="how many taps saturate it")
    args = parser.parse_args()
    other = asyncio.run(measure(args, args.against)) if args.against else None
    ours = asyncio.run(measure(args, None))
    if not other:
        return 0 if ours.met else 1
    cpu, saturation = ours.cpu_per_tap / other.cpu_per_tap, ours.saturation / other.saturation
    print(f"Against the other: {cpu:.2f} of the CPU for a tap, and {saturation:.2f} times the saturation")
    return 0 if ours.met and cpu <= 0.5 and saturation >= 2 else 1


if __name__ == "__main__":
    sys.exit(main())
