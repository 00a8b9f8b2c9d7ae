"""Kill the real process at random moments, then audit all that it showed. Exits with 1 if anything is wrong.

    python -m benchmarks.kills [--kills 300] [--postgres] [--seed 0]

Players keep playing dailies, practice games and races throughout. Between kills the bot's clock is moved on,
now and then to the last seconds before a close, so that kills also fall among closes and daily posts.
"""

import argparse
import asyncio
import contextlib
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import func, select
from tqdm import tqdm

from benchmarks.site import database
from bot.app import create_services
from bot.play.daily.scoring import result_of
from bot.play.races.ratings import FIRST_RATING
from bot.settings import Settings
from bot.storage.daily.tables import OWN, results, totals
from bot.storage.races.records import Unrated
from bot.storage.races.tables import race_runs, racers, races, ratings
from bot.storage.store import Store
from tests.loopback.interactions import Interaction, Message
from tests.loopback.payloads import channel_id
from tests.loopback.player import Player, check_games
from tests.loopback.process import BotProcess, until
from tests.loopback.server import Discord

SERVERS = 4
KILLS_A_DAY = 12


class Crowd:
    """Players who carry on whatever becomes of their taps."""

    def __init__(self, discord: Discord, chance: random.Random) -> None:
        self.players: list[Player] = []
        self.up = asyncio.Event()
        self._discord = discord
        self._chance = chance

    async def ask(self, send: Callable[[], Interaction]) -> Message | None:
        await asyncio.sleep(self._chance.uniform(0.1, 0.3))
        await self.up.wait()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(4):
                return await send().outcome()
        return None

    async def play_out(self, player: Player, board: Message | None, most_taps: int) -> None:
        if not (board and any(each.startswith("turn:") for each in board.buttons)):
            return
        player.board = board
        player.look()
        if player not in self.players:
            self.players.append(player)
        for _ in range(most_taps):
            if not player.moves:
                break
            await self.ask(player.tap)
        player.look()

    async def keep_playing(self, server: int, command: str) -> None:
        player = Player(self._discord, server)
        while True:
            game = self._chance.choice(["pyramid", "anubis"])
            board = await self.ask(partial(player.command, command, game=game))
            await self.play_out(player, board, 200)
            # Somebody new takes the seat of a player whose try is over, half of the time.
            if self._chance.random() < 0.5:
                player = Player(self._discord, server)

    async def keep_racing(self, server: int) -> None:
        rivals = [Player(self._discord, server) for _ in range(3)]
        while True:
            lobby = await self.ask(lambda: rivals[0].command("race", difficulty="easy", minutes=2))
            if not (lobby and (found := re.search(r"race-join:(\w+)", " ".join(lobby.buttons)))):
                await asyncio.sleep(2)
                continue

            def press(player: Player, action: str, lobby: Message = lobby) -> Awaitable[Message | None]:
                return self.ask(lambda: self._discord.click(player.server, player.id, lobby, action))

            for guest in rivals[1:]:
                await press(guest, found[0])
            for _ in range(5):
                if starts := [each for each in lobby.buttons if each.startswith("race-start:")]:
                    await press(rivals[0], starts[0])
            boards = [await press(player, f"race-play:{found[1]}") for player in rivals]
            boards = [None if board is lobby else board for board in boards]
            await asyncio.gather(*map(self.play_out, rivals, boards, [200] * 3))


async def audit(url: str, crowd: Crowd, discord: Discord, now: datetime, days: int) -> None:
    await check_games(url, crowd.players)
    games = sum(len(player.seen) for player in crowd.players)
    taps = sum(sum(player.seen.values()) for player in crowd.players)
    print(f"{taps:,} taps shown in {games} games: each is stored, once")

    services = create_services(Settings(database_url=url), lambda: now)
    rows = services.store.database.rows
    sums: Counter[tuple[int, str, int]] = Counter()
    entered = await rows(select(results))
    for row in entered:
        result = result_of(await services.games.find(row["game_id"]))
        names = "finished", "won", "score", "cards_left", "moves", "stars"
        # Kings that leave as the cards are dealt score nothing until the player moves.
        assert not result.moves or row["points"] == result.points, f"{row} has not its game's points"
        assert all(row[name] == getattr(result, name) for name in names), f"{row} is not its game's result"
        if row["server_id"] != OWN and row["moves"]:
            sums[row["server_id"], row["key"], row["player_id"]] += row["points"]
    kept = Counter(
        {
            (row["server_id"], row["key"], row["player_id"]): row["points"]
            for row in await rows(select(totals))
        }
    )
    assert all(kept[key] == sums[key] for key in kept | sums if key[0] != OWN), "a running total has drifted"
    print(f"{len(entered)} results: each agrees with its game, and every total with its results")

    movers: defaultdict[str, set[int]] = defaultdict(set)
    for run in await rows(select(race_runs).where(race_runs.c.game_id.is_not(None))):
        game = await services.games.find(run["game_id"])
        assert run["points"] == game.points, f"{run} is not its game's"
        if game.played:
            movers[run["race_id"]].add(run["player_id"])
    endings: Counter[str | None] = Counter()
    for race in await rows(select(races).filter_by(phase="over")):
        theirs = await rows(select(racers).filter_by(race_id=race["id"]))
        rated = {racer["player_id"] for racer in theirs if racer["rating_after"] is not None}
        moved, why = movers[race["id"]], race["unrated_because"]
        assert why in (Unrated.OUTAGE, Unrated.TOO_FEW_MOVED if len(moved) < 2 else None), (
            f"{race} is misjudged"
        )
        assert (race["rated"], rated) == (not why, set() if why else moved), f"{race} rated the wrong players"
        endings[why] += 1
    history: dict[int, list[tuple[int, int]]] = {}
    for racer in await rows(select(racers).where(racers.c.rating_after.is_not(None))):
        history.setdefault(racer["player_id"], []).append((racer["rating_before"], racer["rating_after"]))
    assert {row["player_id"]: row["races"] for row in await rows(select(ratings))} == {
        player: len(changes) for player, changes in history.items()
    }, "a race was rated twice, or not at all"
    for changes in history.values():
        # Every rating but the last is where another race began, and every race but the first began at one.
        unmatched = Counter(before for before, _ in changes) - Counter(after for _, after in changes)
        assert list(unmatched.elements()) in ([], [FIRST_RATING]), "a rating change was lost"
    (overdue,) = await services.store.database.column(select(func.count()).where(races.c.due_at < now))
    assert not overdue, "a race outlived its limit"
    print(
        f"{endings.total()} races ended: each agrees with its games. {endings[None]} are rated, once each, "
        f"and {endings[Unrated.OUTAGE]} are unrated for an outage"
    )
    await services.store.database.close()

    posts = Counter(
        (post.channel, found[0])
        for post in discord.posts
        if (found := re.search(r"\w{3} \d+ \w{3}", post.text))
    )
    assert max(posts.values()) == 1, "a daily post was doubled"
    print(f"{len(posts)} of {days * SERVERS} daily posts arrived, none twice")


async def run(url: str, folder: Path, kills: int, chance: random.Random) -> None:
    store = Store(url)
    await store.database.open()
    async with Discord(SERVERS) as discord:
        for server in discord.servers:
            await store.servers.change(server, channel_id=channel_id(server))
        await store.database.close()
        crowd, days, surprises = Crowd(discord, chance), 1, []
        playing = [crowd.keep_playing(seat % SERVERS, "daily" if seat < 4 else "play") for seat in range(5)]
        tasks = [asyncio.create_task(each) for each in (*playing, crowd.keep_racing(0), crowd.keep_racing(1))]
        now = datetime.now(UTC).replace(hour=12) + timedelta(days=1)

        async def start() -> BotProcess:
            settings = {"database_url": url, "clock_starts_at": now.isoformat(), "no_work_ahead": 1}
            return await (
                await BotProcess(discord, folder, ready_at_once=1, shipped_dailies=1, **settings).spawn("run")
            ).connected()

        for kill in tqdm(range(kills), unit="kill", disable=None):
            if kill % KILLS_A_DAY == KILLS_A_DAY - 1:
                now, days = (now + timedelta(days=1)).replace(hour=0, minute=59, second=58), days + 1
                # By now Discord would no longer recognise a repeat.
                discord.forget_nonces()
            bot = await start()
            crowd.up.set()
            # A few lives are long, since a new deal needs the solver, which takes seconds to start.
            life = chance.uniform(0.05, 2.5) if chance.random() < 0.85 else chance.uniform(4, 8)
            await asyncio.sleep(life)
            crowd.up.clear()
            await bot.destroy()
            surprises += bot.surprises
            now += timedelta(seconds=life + chance.uniform(3, 20))

        for task in tasks:
            if not task.cancel():
                task.result()
        now += timedelta(minutes=30)
        bot = await (await start()).ready()
        await until(lambda: not discord.on_their_way)
        await asyncio.sleep(5)
        await bot.stop()
        print(f"{kills} kills over {days} days")
        await audit(url, crowd, discord, now, days)
        assert not surprises + bot.surprises + discord.invalid, (surprises + bot.surprises + discord.invalid)[
            0
        ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill the bot over and over, and audit what it showed.")
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--postgres", action="store_true", help="use a new PostgreSQL, from $POSTGRES_BIN")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with database(args.postgres) as url, tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(url, Path(folder), args.kills, random.Random(args.seed)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
