"""The real bot on the smallest host: the memory and CPU of its whole process tree. Linux only.

    python -m benchmarks.small [--against CHECKOUT] [--seed 1]

1. A new installation, with nothing compiled, runs until it is idle.
2. `health` is run, and four players play with hints, reviews and replays.
3. The bot is left alone. Then a player asks for a hint and, after another idle spell, one wins the daily.
4. The bot is started again under a cap of 256 MB, and the four play other deals.

Memory is what is resident and not shared, which is what the kernel cannot drop. The cap needs no privileges,
because it is imitated: the bot reads it from made-up cgroup files, and a watcher kills the largest process
whenever the tree comes within `KERNEL_MEGABYTES` of it. An idle solver leaves after `IDLE_SECONDS` here,
instead of minutes. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import compileall
import contextlib
import os
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks.site import unshared_megabytes
from bot.render.paint.themes import THEMES
from rules import VARIANTS
from rules.codes import DealCode
from rules.moves import read_moves
from tests.loopback.interactions import Message
from tests.loopback.player import Player
from tests.loopback.process import ROOT, BotProcess, until
from tests.loopback.server import Discord

CAP_MEGABYTES = 256
# Left for what a cgroup is charged besides: page tables, sockets, and the code that is running.
KERNEL_MEGABYTES = 20
IDLE_SECONDS = 8
GAMES = ("anubis", "pyramid", "anubis", "double-pyramid")
ROUNDS, HINTS, TAPS_BETWEEN = 2, 3, 5

TARGETS = {
    "CPU of a new installation until it is idle, s": 30,
    "Memory at its peak meanwhile, MB": CAP_MEGABYTES - KERNEL_MEGABYTES,
    "Memory when idle, new, MB": 110,
    "CPU of health, s": 0.1,
    "Memory when idle, after play, MB": 110,
    "CPU until a hint after an idle spell, s": 1.5,
    "CPU until the stars after an idle spell, s": 1.5,
    "Kills under the cap": 0,
    "Failures under the cap": 0,
}


class Tree:
    """A process and its children, watched from a thread."""

    def __init__(self, gateway: psutil.Process, cap: float) -> None:
        self._gateway, self._cap = gateway, cap
        self.peak, self.kills = 0.0, 0
        self.done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def sizes(self) -> dict[psutil.Process, float]:
        sizes = {}
        with contextlib.suppress(psutil.NoSuchProcess, OSError):
            threads = Path(f"/proc/{self._gateway.pid}/task").glob("*/children")
            children = [psutil.Process(int(pid)) for each in threads for pid in each.read_text().split()]
            sizes = {process: unshared_megabytes(process) for process in (self._gateway, *children)}
        return sizes

    def cpu(self) -> float:
        """Seconds so far, with those of the children that have ended."""
        return sum(sum(each.cpu_times()[:4]) for each in (self._gateway, *self._gateway.children()))

    async def idle(self) -> float:
        """Wait until nothing has worked for longer than a solver stays, and return the memory."""
        while True:
            before = self.cpu()
            await asyncio.sleep(IDLE_SECONDS + 2)
            if self.cpu() - before < 0.1:
                return sum(self.sizes().values())

    def _watch(self) -> None:
        while not self.done.wait(0.02):
            sizes = self.sizes()
            self.peak = max(self.peak, sum(sizes.values()))
            if sum(sizes.values()) > self._cap - KERNEL_MEGABYTES:
                self.kills += 1
                with contextlib.suppress(psutil.NoSuchProcess):
                    # The kernel counts shared pages too when it chooses.
                    max(sizes, key=lambda process: process.memory_info().rss).kill()
                time.sleep(0.2)


class Host:
    def __init__(self, checkout: Path, folder: Path, seed: int) -> None:
        self.folder = folder
        self.settings = {
            "pythonpath": checkout.resolve(),
            "numba_cache_dir": folder / "numba",
            "solver_idle_seconds": IDLE_SECONDS,
        }
        zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
        (folder / ".env").write_text(f"DAILY_TIMEZONE={zone}\nDAILY_SECRET=small {seed}\n")
        (folder / "sys/fs/cgroup").mkdir(parents=True)
        (folder / "sys/fs/cgroup/memory.max").write_text(f"{CAP_MEGABYTES * 10**6}\n")
        # As an installation has it.
        for package in ("bot", "rules", "assets"):
            compileall.compile_dir(checkout / package, quiet=1)

    @contextlib.asynccontextmanager
    async def running(self, *, capped: bool) -> AsyncIterator[tuple[Discord, Tree]]:
        async with Discord() as discord:
            cgroup = {"cgroups_under": self.folder} if capped else {}
            bot = await BotProcess(discord, self.folder, **self.settings, **cgroup).spawn("run")
            tree = Tree(bot.process, CAP_MEGABYTES if capped else float("inf"))
            try:
                await bot.ready()
                yield discord, tree
            finally:
                tree.done.set()
                await bot.destroy()

    def health(self) -> float:
        """Return the CPU seconds of the command, started as its installed script starts it."""
        command = [sys.executable, "-c", "import sys; from bot.cli import main; sys.exit(main())", "health"]
        environment = os.environ | {"PYTHONPATH": str(self.settings["pythonpath"])}
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, cwd=self.folder, env=environment, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def solution(self, game: str) -> str:
        with contextlib.closing(sqlite3.connect(self.folder / "data/pyramid.db")) as database:
            return database.execute("SELECT solution FROM games WHERE id = ?", [game]).fetchone()[0]


async def play(discord: Discord, number: int, seed: int) -> list[bool]:
    """Play a graded deal and a plain shuffle carelessly, and say of each request whether it was served."""
    player, key, served = Player(discord), GAMES[number], []

    async def ask(custom_id: str) -> Message | None:
        await asyncio.sleep(0.2)
        return await player.click(custom_id).outcome()

    for turn in range(ROUNDS):
        code = DealCode.of_seed(VARIANTS[key], 1000 * seed + number)
        await player.open(**({"deal": str(code)} if turn % 2 else {"game": key}))
        panel = await player.command("settings").outcome()
        await discord.click(
            player.server, player.id, panel, f"theme:{[*THEMES][number % len(THEMES)]}"
        ).outcome()
        game, _ = player.look()
        for step in range(1, HINTS * TAPS_BETWEEN + 1):
            if player.moves:
                assert await player.follow(player.tap())
            if player.moves and step % TAPS_BETWEEN == 0:
                served.append(await ask(f"hint:{game}:{player.look()[1]}") is player.board)
        if player.moves:
            await ask(f"give-up:{game}:{player.look()[1]}")
        review = await ask(f"review:{game}")
        served.append(bool(review and "**Review**" in review.text))
        replay = await ask(f"watch:{game}")
        served.append(bool(replay and "replay.gif" in replay.files))
    return served


async def four_play(discord: Discord, seed: int) -> list[bool]:
    async def until_stranded(number: int) -> list[bool]:
        try:
            return await play(discord, number, seed)
        except (AssertionError, TimeoutError):  # No board came, as when the gateway is killed.
            return [False]

    players = await asyncio.gather(*map(until_stranded, range(len(GAMES))))
    return [each for served in players for each in served]


async def after_idle_spells(host: Host, discord: Discord, tree: Tree) -> dict[str, float]:
    stuck, winner = (
        await Player(discord).open(game="anubis"),
        await Player(discord).open("daily", game="pyramid"),
    )
    await stuck.advance(3)
    game, _ = winner.look()
    *most, last = read_moves(host.solution(game))
    for revision, move in enumerate(most):
        await winner.click(f"move:{game}:{revision}:{move}").outcome()

    figures = {"Memory when idle, after play, MB": await tree.idle()}
    cpu, hint = tree.cpu(), stuck.click("hint:{}:{}".format(*stuck.look()))
    assert await hint.outcome() is stuck.board
    figures["CPU until a hint after an idle spell, s"] = tree.cpu() - cpu
    figures["  and the wait for it, s"] = hint.answered_after

    await tree.idle()
    cpu, began = tree.cpu(), time.monotonic()
    await winner.click(f"move:{game}:{len(most)}:{last}").outcome()
    await until(lambda: "You won" in winner.board.text and "checking" not in winner.board.text, 30)
    figures["CPU until the stars after an idle spell, s"] = tree.cpu() - cpu
    figures["  and the wait for them, s"] = time.monotonic() - began
    return figures


async def measure(checkout: Path, seed: int) -> bool:
    figures: dict[str, float] = {}

    def note(found: dict[str, float]) -> None:
        figures.update(found)
        for name, figure in found.items():
            missed = f" (misses {TARGETS[name]})" if figure > TARGETS.get(name, figure) else ""
            print(f"  {name}: {figure:.3g}{missed}", flush=True)

    print(checkout, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        host = Host(checkout, Path(folder), seed)
        async with host.running(capped=False) as (discord, tree):
            idle = await tree.idle()
            note({"CPU of a new installation until it is idle, s": tree.cpu()})
            note({"Memory at its peak meanwhile, MB": tree.peak, "Memory when idle, new, MB": idle})
            note({"CPU of health, s": statistics.median(host.health() for _ in range(5))})
            served = await four_play(discord, seed)
            note(
                {"Failures with no cap": served.count(False), "Memory at its peak with no cap, MB": tree.peak}
            )
            note(await after_idle_spells(host, discord, tree))
        async with host.running(capped=True) as (discord, tree):
            served = await four_play(discord, seed + 1000)
            note({"Kills under the cap": tree.kills, "Failures under the cap": served.count(False)})
            note({"  of so many requests": len(served), "Memory at its peak under the cap, MB": tree.peak})
    return all(figures[name] <= most for name, most in TARGETS.items())


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bot's memory and CPU on a small host.")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout to measure first")
    parser.add_argument("--seed", type=int, default=1, help="for the dailies and the plain shuffles")
    args = parser.parse_args()
    if args.against:
        asyncio.run(measure(args.against, args.seed))
    return 0 if asyncio.run(measure(ROOT, args.seed)) else 1


if __name__ == "__main__":
    sys.exit(main())
