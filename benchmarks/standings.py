"""What leaderboards and /stats cost in a crowded database. Exits with 1 if a target is missed.

    python -m benchmarks.standings [--database-urls ALONE CROWDED]

The results are made up, and written a day at a time so that servers interleave as they do in use.
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

import discord
from sqlalchemy import func, insert, select, text

from bot.app import create_services
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Screen
from bot.chat.features.standings.leaderboard import leaderboard_screen
from bot.chat.features.standings.stats import stats_screen
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.standings import Period
from bot.play.services import Services
from bot.settings import Settings
from bot.storage.tables.people import members
from bot.storage.tables.results import OWN, results

NOW = datetime(2026, 5, 31, 12, tzinfo=UTC)  # A Sunday that ends a month: the longest week and month.
DAYS = 365
SERVER = 500
# One server of 500 players and 290 of three. With both games every day, that is 1,000,100 results.
ALONE = {SERVER: range(1, 501)}
CROWDED = ALONE | {server: range(1000 * server, 1000 * server + 3) for server in range(3, 873, 3)}
ROUNDS = 15
MOST_RATIO = 1.5
MOST_SECONDS = 1

Page = Callable[[Reply], Awaitable[Screen]]


def results_of(day: date, servers: dict[int, range]) -> Iterator[dict[str, Any]]:
    for server, players in servers.items():
        chance = random.Random(f"{server} {day}")
        for player in players:
            for key in DAILY_KEYS:
                score = max(0, chance.randrange(-8, 20))
                row = {"key": key, "day": day, "player_id": player, "game_id": chance.randbytes(8).hex()}
                row |= {"finished": True, "won": not score, "score": score, "cards_left": 2 * score}
                row |= {"moves": chance.randrange(35, 80), "points": 28 - score if score else 38}
                yield from (row | {"server_id": OWN}, row | {"server_id": server})


async def fill(url: str, servers: dict[int, range]) -> Services:
    services = create_services(Settings(database_url=url), lambda: NOW)
    await services.open()
    database = services.store.database
    names = [
        {"server_id": server, "player_id": player, "name": f"Player {player}", "hidden": False}
        for server, players in servers.items()
        for player in players
    ]
    async with database.transaction() as connection:
        await connection.execute(insert(members), names)
        for ago in reversed(range(DAYS)):
            rows = list(results_of(NOW.date() - timedelta(days=ago), servers))
            await connection.execute(insert(results), rows)
        if not database.is_sqlite:
            await connection.execute(text("ANALYZE"))  # As autovacuum would have, over a year.
    (count,) = await database.column(select(func.count()).where(results.c.server_id == OWN))
    print(f"{count:,} results in {len(servers)} server(s)")
    return services


def user(player_id: int) -> discord.User:
    return cast(discord.User, SimpleNamespace(id=player_id, display_name=f"Player {player_id}"))


def pages() -> dict[str, Page]:
    tables: dict[str, Page] = {
        f"/leaderboard {period}, page {page + 1}": partial(
            leaderboard_screen, key="anubis", period=period, page=page
        )
        for period in Period
        for page in (0, 49)
    }
    return tables | {
        "/stats": partial(stats_screen, player=user(1)),
        "/stats of another player": partial(stats_screen, player=user(2)),
    }


async def seconds_for(page: Page, services: Services) -> float:
    interaction = SimpleNamespace(user=user(1), guild_id=SERVER, is_guild_integration=lambda: True)
    start = time.perf_counter()
    (await page(Reply(cast(discord.Interaction, interaction), services))).view().to_components()
    return time.perf_counter() - start


async def run(alone_url: str, crowded_url: str) -> bool:
    both = await fill(alone_url, ALONE), await fill(crowded_url, CROWDED)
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
    parser.add_argument("--database-urls", nargs=2, help="two empty PostgreSQL databases, instead of SQLite")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        urls = args.database_urls or [f"sqlite:///{folder}/{name}.db" for name in ("alone", "crowded")]
        return 0 if asyncio.run(run(*urls)) else 1


if __name__ == "__main__":
    sys.exit(main())
