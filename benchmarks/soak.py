"""Twenty minutes of mixed play while Discord fails, in the real process. Linux only.

    python -m benchmarks.soak [--minutes 20] [--postgres] [--seed 1]

People come and go, and play practice games with hints, reviews and replays, dailies with their tables,
puzzles and races. One request in twenty gets a 429 or a server error.

Exits with 1 if a tap goes unanswered or fails, a move is lost, the bot logs an error, or memory keeps
growing. Memory is what the gateway and the solver hold without shared pages. The spare solver is left out,
since it comes and goes. A search raises memory for a moment, so each quarter of the run is judged by its
lowest tenth, and the last may be `MOST_GROWTH` above the one before.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from benchmarks.load import seat
from benchmarks.site import Site, database, running, spread, unshared_megabytes
from tests.loopback.interactions import Interaction, Message
from tests.loopback.player import Player, check_games
from tests.loopback.process import until
from tests.loopback.server import Fault

MOST_GROWTH = 2
"""In MB."""
FAILING_SHARE = 0.05
SERVERS, RACERS = 50, 4
SEATS = {"practice": 12, "daily": 10, "puzzle": 4, "race": 2}
GAMES = "pyramid", "anubis"


class FailedError(Exception):
    """A tap got no answer, or an apology."""


class Crowd:
    def __init__(self, site: Site, chance: random.Random) -> None:
        self.waits: list[float] = []
        self.failures = 0
        self.visits: Counter[str] = Counter()
        self.audited: list[Player] = []
        """Those whose games hold only the moves that they tapped."""
        self._site = site
        self._chance = chance

    async def keep_a_seat(self, kind: str, end: float) -> None:
        visit: Callable[[Player], Awaitable[None]] = getattr(self, kind)
        while time.monotonic() < end:
            (player,) = await seat(self._site, 1, self._chance)
            player.server = self._chance.choice(self._site.discord.servers)
            try:
                await visit(player)
                self.visits[kind] += 1
            except FailedError as failure:
                print(f"  A visit for a {kind} failed: {failure}", flush=True)
                self.failures += 1

    async def practice(self, player: Player) -> None:
        await self._open(player, player.command("play", game=self._chance.choice(GAMES)))
        game, _ = player.look()
        await self._play(player, most=self._chance.randrange(5, 80))
        if player.moves:
            await self._answer(player.click("hint:{}:{}".format(*player.look())))
            await self._answer(player.click("give-up:{}:{}".format(*player.look())))
        else:
            self.audited.append(player)
        await self._answer(player.click(f"{self._chance.choice(['review', 'review', 'watch'])}:{game}"))

    async def daily(self, player: Player) -> None:
        await self._open(player, player.command("daily", game=self._chance.choice(GAMES)))
        await self._play(player)
        self.audited.append(player)
        await self._answer(player.command(self._chance.choice(["leaderboard", "stats", "help"])))

    async def puzzle(self, player: Player) -> None:
        for _ in range(3):
            await self._open(player, player.command("puzzle"))
            await self._play(player)

    async def race(self, host: Player) -> None:
        racers = [host, *(Player(self._site.discord) for _ in range(RACERS - 1))]
        lobby = await self._answer(host.command("race", difficulty="easy"))

        def press(player: Player, action: str) -> Interaction:
            player.server, player.board = host.server, lobby
            return player.click(player.button(action))

        for guest in racers[1:]:
            await self._answer(press(guest, "race-join"))
        await self._answer(press(host, "race-start"))
        await until(lambda: host.button("race-play"))
        for racer in racers:
            await self._open(racer, press(racer, "race-play"))
        await asyncio.gather(*map(self._play, racers))

    async def _open(self, player: Player, asked: Interaction) -> None:
        player.board = await self._answer(asked)

    async def _play(self, player: Player, most: int = 500) -> None:
        for _ in range(most):
            if not player.moves:
                return
            await self._answer(player.tap())

    async def _answer(self, asked: Interaction) -> Message:
        answer = None
        with contextlib.suppress(TimeoutError):
            answer = await asked.outcome(patience=60)
        if not answer or answer.text.startswith("Something went wrong"):
            raise FailedError(answer.text if answer else f"no answer after {asked.age:.0f} s")
        self.waits.append(asked.answered_after)
        await asyncio.sleep(self._chance.uniform(0.5, 1.5))
        return answer


def fault(chance: random.Random) -> Fault | None:
    """Half of the faults are a 429. Of the server errors, a third take effect all the same."""
    if chance.random() >= FAILING_SHARE:
        return None
    status = chance.choice([429, 429, 429, 429, 500, 502, 503, 504])
    return Fault(status, lands=status != 429 and chance.random() < 1 / 3)


def floors(samples: list[float]) -> list[float]:
    """Return the lowest tenth of each quarter."""
    cuts = (len(samples) * quarter // 4 for quarter in range(5))
    return [statistics.quantiles(samples[a:b], n=10)[0] for a, b in itertools.pairwise(cuts)]


async def measure(url: str, minutes: float, seed: int) -> bool:
    chance, both, gateway, faults = random.Random(seed), [], [], 0
    async with running(url, SERVERS, stocking=True) as site:
        await site.idle()
        solver = await site.bots[0].solver()
        crowd, end = Crowd(site, chance), time.monotonic() + 60 * minutes
        async with asyncio.TaskGroup() as seats:
            for kind in Counter(SEATS).elements():
                seats.create_task(crowd.keep_a_seat(kind, end))
            while time.monotonic() < end:
                more = [fault(chance) for _ in range(500 - len(site.discord.faults))]
                site.discord.faults += more
                faults += len(more) - more.count(None)
                gateway.append(unshared_megabytes(site.bots[0].process))
                both.append(gateway[-1] + unshared_megabytes(solver))
                await asyncio.sleep(1)
        assert solver.is_running(), "the solver was replaced, so its memory is unknown"
        await check_games(url, crowd.audited)
        faults -= sum(map(bool, site.discord.faults))
    print(f"{minutes:g} minutes, with these visits: {dict(crowd.visits)}")
    print(f"  {len(crowd.waits)} taps were answered through {faults} faults: {spread(crowd.waits)}")
    print(f"  {crowd.failures} failed")
    for name, samples in (("the gateway", gateway), ("it and the solver", both)):
        quarters = ", ".join(f"{each:.1f}" for each in floors(samples))
        print(f"  Memory of {name}, by quarter: {quarters} MB, and {max(samples):.0f} MB at the peak")
    *_, before, last = floors(both)
    return not crowd.failures and last - before <= MOST_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description="Play for a long time while Discord fails.")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--postgres", action="store_true", help="use a new PostgreSQL, from $POSTGRES_BIN")
    parser.add_argument("--seed", type=int, default=1, help="for the players' choices and the faults")
    args = parser.parse_args()
    with database(args.postgres) as url:
        return 0 if asyncio.run(measure(url, args.minutes, args.seed)) else 1


if __name__ == "__main__":
    sys.exit(main())
