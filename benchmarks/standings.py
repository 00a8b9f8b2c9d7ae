"""What leaderboards and /stats cost in a crowded database. Exits with 1 if a target is missed.

    python -m benchmarks.standings [--days N] [--database-urls ALONE CROWDED GIANT]

The results are made up, and written a day at a time so that servers interleave as they do in use.
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

import discord
from sqlalchemy import func, insert, select, text

from bot.app import create_services
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Screen
from bot.chat.features.standings.champions import champions
from bot.chat.features.standings.leaderboard import Table, leaderboard_screen, open_leaderboard
from bot.chat.features.standings.stats import show_stats
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.leagues import TO_CLOSE
from bot.play.people.standings import Period
from bot.play.services import Services
from bot.settings import Settings
from bot.storage.daily.records import monday_of
from bot.storage.daily.tables import OWN, results
from bot.storage.people.tables import members
from tests.support.sums import rebuild_sums

NOW = datetime(2026, 5, 31, 12, tzinfo=UTC)  # A Sunday that ends a month: the longest week and month.
SERVER = 500
# One server of 500 players and 290 of three. With both games every day, that is 1,000,100 results.
ALONE = {SERVER: range(1, 501)}
CROWDED = ALONE | {server: range(1000 * server, 1000 * server + 3) for server in range(3, 873, 3)}
GIANT = {SERVER: range(1, 5001)}
ROUNDS = 15
MOST_ALL_TIME_CPU = 0.1
MOST_RATIO = 1.5
MOST_SECONDS = 1

Page = Callable[[Reply], Awaitable[None]]


class Unsent(Reply):
    """Builds the message that Discord would get, and sends nothing."""

    async def send(self, screen: Screen) -> None:
        screen.components()


def results_of(day: date, servers: dict[int, range], keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    for server, players in servers.items():
        chance = random.Random(f"{server} {day}")
        for player in players:
            for key in keys:
                score = max(0, chance.randrange(-8, 20))
                row = {"key": key, "day": day, "player_id": player, "game_id": chance.randbytes(8).hex()}
                row |= {"finished": True, "won": not score, "score": score, "cards_left": 2 * score}
                row |= {"moves": chance.randrange(35, 80), "points": 52 - 2 * score if score else 72}
                row |= {"stars": 0 if score else 2}
                yield from (row | {"server_id": OWN}, row | {"server_id": server})


async def fill(url: str, servers: dict[int, range], days: int, keys: Sequence[str] = DAILY_KEYS) -> Services:
    services = create_services(Settings(database_url=url), lambda: NOW)
    await services.open()
    database = services.store.database
    names = [
        {"server_id": server, "player_id": player, "name": f"Player {player}", "hidden": False}
        for server, players in servers.items()
        for player in players
    ]
    async with database.long_transaction() as connection:
        await connection.execute(insert(members), names)
        for ago in reversed(range(days)):
            rows = list(results_of(NOW.date() - timedelta(days=ago), servers, keys))
            await connection.execute(insert(results), rows)
        if not database.is_sqlite:
            await connection.execute(text("ANALYZE"))  # As autovacuum would have, over a year.
    for server in servers:
        await services.servers.change(server, private_practice=False)
        await rebuild_sums(services.store, server)
    (count,) = await database.column(select(func.count()).where(results.c.server_id == OWN))
    print(f"{count:,} results in {len(servers)} server(s)")
    return services


def user(player_id: int) -> discord.User:
    return cast(discord.User, SimpleNamespace(id=player_id, display_name=f"Player {player_id}"))


def pages() -> dict[str, Page]:
    tables: dict[str, Page] = {
        f"/leaderboard {period}, page {page + 1}": partial(
            open_leaderboard, key="anubis", period=period, page=page
        )
        for period in Period
        for page in (0, 49)
    }
    return tables | {
        "The roll of champions": partial(champions, page=0),
        "/stats": partial(show_stats, person=user(1)),
        "/stats of another player": partial(show_stats, person=user(2)),
    }


async def seconds_for(page: Page, services: Services) -> float:
    interaction = SimpleNamespace(
        user=user(1), message=None, guild_id=SERVER, is_guild_integration=lambda: True
    )
    start = time.perf_counter()
    await page(Unsent(cast(discord.Interaction, interaction), services))
    return time.perf_counter() - start


async def in_a_giant_server(url: str, days: int) -> bool:
    services, met = await fill(url, GIANT, days, ["anubis"]), True
    for name, page in pages().items():
        spent = []
        for _ in range(3):
            start = time.process_time()
            await seconds_for(page, services)
            spent.append(time.process_time() - start)
        print(f"{name:32} {statistics.median(spent) * 1000:6.1f} ms of this process's CPU")
        met &= "all-time" not in name or statistics.median(spent) <= MOST_ALL_TIME_CPU
    calendar = await services.days.calendar()
    table = partial(services.standings.ranking, key="anubis", period=Period.ALL_TIME, calendar=calendar)
    start, six = time.perf_counter(), asyncio.gather(*(table(SERVER) for _ in range(6)))
    await asyncio.sleep(0)
    await table(SERVER + 1)
    waited = time.perf_counter() - start
    await six
    took = time.perf_counter() - start
    print(
        f"Six all-time tables take {took * 1000:.0f} ms; an empty server's, meanwhile, {waited * 1000:.0f} ms"
    )
    met &= await in_leagues(services)
    await services.store.database.close()
    return met and waited < took / 2


async def longest_waits(services: Services, work: Awaitable[None]) -> tuple[float, float]:
    """Return the seconds that some work takes, and the longest that a tap's write waits meanwhile."""
    start, task, longest = time.perf_counter(), asyncio.ensure_future(work), 0.0
    while not task.done():
        asked = time.perf_counter()
        await services.players.change(1, four_colour=True)
        longest = max(longest, time.perf_counter() - asked)
    await task
    return time.perf_counter() - start, longest


async def in_leagues(services: Services) -> bool:
    """Compare the leagues of the giant server with its week's table, which is what it would have instead."""
    week, met = partial(open_leaderboard, key="anubis", period=Period.WEEK, page=0), True
    before = statistics.median([await seconds_for(week, services) for _ in range(ROUNDS)])
    # Two closes: the one that draws the first leagues, and one in which players move.
    await services.store.facts.set(TO_CLOSE, str(monday_of(NOW.date()) - timedelta(weeks=2)))
    took, waited = await longest_waits(services, services.leagues.close_weeks())
    print(f"The week's table without leagues {before * 1000:.0f} ms")
    print(f"Two closes {took * 1000:.0f} ms; a write waits {waited * 1000:.0f} ms: {waited / before:.2f}")

    async def ending(reply: Reply) -> None:
        assert await services.leagues.running_league(SERVER, "anubis", NOW.date(), reply.player_id)

    async def without_leagues(reply: Reply) -> None:
        calendar = await services.days.calendar()
        ranking = await services.standings.ranking(SERVER, "anubis", Period.WEEK, calendar)
        await reply.send(leaderboard_screen(Table("anubis", Period.WEEK, calendar.today, ranking, 1, "")))

    whole = partial(week, within="server")
    for name, page in {"A league": week, "The whole server": whole, "An ending's line": ending}.items():
        rounds = [
            [await seconds_for(each, services) for each in (page, without_leagues)] for _ in range(ROUNDS)
        ]
        now, then = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name:32} {now * 1000:6.1f} ms, without leagues {then * 1000:6.1f} ms: {now / then:.2f}")
        met &= now <= (MOST_RATIO if page is whole else 1) * then
    return met and waited <= MOST_RATIO * before


async def among_other_servers(alone_url: str, crowded_url: str, days: int) -> bool:
    both = await fill(alone_url, ALONE, days), await fill(crowded_url, CROWDED, days)
    met = True
    for name, page in pages().items():
        rounds = [[await seconds_for(page, play) for play in both] for _ in range(ROUNDS)]
        alone, crowded = map(statistics.median, zip(*rounds, strict=True))
        slowest = max(map(max, rounds))
        print(
            f"{name:32} alone {alone * 1000:6.1f} ms, crowded {crowded * 1000:6.1f} ms: "
            f"{crowded / alone:.2f}; slowest {slowest * 1000:.0f} ms"
        )
        met &= crowded <= MOST_RATIO * alone and slowest <= MOST_SECONDS
    for services in both:
        await services.store.database.close()
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure leaderboards and /stats.")
    parser.add_argument(
        "--database-urls", nargs=3, help="three empty PostgreSQL databases, instead of SQLite"
    )
    parser.add_argument("--days", type=int, default=365)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        urls = args.database_urls or [f"sqlite:///{folder}/{name}.db" for name in ("a", "b", "c")]
        met = asyncio.run(among_other_servers(urls[0], urls[1], args.days))
        return 0 if asyncio.run(in_a_giant_server(urls[2], args.days)) and met else 1


if __name__ == "__main__":
    sys.exit(main())
