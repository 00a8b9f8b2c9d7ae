"""The facts of a server's post, and the games of others that its readers may see."""

import asyncio
from dataclasses import dataclass
from datetime import date, timedelta

from cachetools import LRUCache

from bot.play.base.days import ONE_DAY, Days
from bot.play.daily.deals import DAILY_KEYS
from bot.play.daily.stories import Stumble, stumble
from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.play.game.modes import Action
from bot.play.people.standings import Standing, Standings
from bot.storage.entries import EntryStore
from bot.storage.records.people import Server
from bot.storage.store import Store

# Up to here, going through the games takes less time than a tap.
_FEW_GAMES = 8


@dataclass(frozen=True)
class Recap:
    ranking: list[Standing]
    stumble: Stumble | None


@dataclass(frozen=True)
class Bulletin:
    """Each dictionary goes by the game's key, and leaves out a game of which there is nothing to tell."""

    server: Server
    day: date
    finished: dict[str, list[Standing]]
    recaps: dict[str, Recap] | None
    """Of the day before, or None while that is open."""
    champions: dict[str, list[Standing]]
    streak: int
    crowns: bool
    """Whether it is this post that tells of last week."""


def week_before(day: date) -> date:
    """Return the Monday of the week before that of `day`."""
    return day - timedelta(days=day.weekday() + 7)


class Bulletins:
    def __init__(self, store: Store, days: Days, standings: Standings, games: Games) -> None:
        self._entries = EntryStore(store.database)
        self._days = days
        self._standings = standings
        self._games = games
        # A post is redrawn all day. Keyed by who played too, so that hiding or erasing one is heeded.
        self._stumbles: LRUCache[tuple[int, str, date, int], Stumble | None] = LRUCache(5_000)

    async def of(self, server: Server, day: date) -> Bulletin:
        server_id, calendar, before = server.server_id, await self._days.calendar(), day - ONE_DAY
        closed = before <= calendar.last_closed
        crowns = closed and _crowns(server, day)
        recaps, champions = {}, {}
        for key in await self._entries.keys(server_id, DAILY_KEYS, before) if closed else ():
            if ranking := await self._standings.ranking(server_id, key, before, calendar):
                recaps[key] = Recap(ranking, await self._stumble(server_id, key, before, ranking))
        for key in DAILY_KEYS if crowns else ():
            if best := await self._standings.champions(server_id, key, week_before(day)):
                champions[key] = best
        streak = await self._standings.server_streak(server_id, before) if recaps else 0
        finished = await self.finished(server_id, day)
        return Bulletin(server, day, finished, recaps if closed else None, champions, streak, crowns)

    async def finished(self, server_id: int, day: date) -> dict[str, list[Standing]]:
        rankings = {
            key: await self._standings.ranking(server_id, key, day, await self._days.calendar())
            for key in await self._entries.keys(server_id, DAILY_KEYS, day)
        }
        return {key: ranking for key, ranking in rankings.items() if ranking}

    async def winner(self, server_id: int, key: str, day: date) -> tuple[Standing, Game] | None:
        """Return the best win of a closed day, by a player who entered it in this server and is shown."""
        ranking = await self._standings.ranking(server_id, key, day, await self._days.calendar())
        for best in ranking[:1]:
            for saved in await self._entries.games(server_id, key, day, best.total.player_id):
                game = self._games.read(saved)
                game.require(Action.REVEAL)
                return (best, game) if best.total.won else None
        return None

    async def _stumble(self, server_id: int, key: str, day: date, ranking: list[Standing]) -> Stumble | None:
        if len(ranking) < 2:
            return None
        which = server_id, key, day, hash(frozenset(standing.total.player_id for standing in ranking))
        if which not in self._stumbles:
            saved = await self._entries.games(server_id, key, day)

            def find() -> Stumble | None:
                return stumble([self._games.read(game) for game in saved])

            self._stumbles[which] = find() if len(saved) <= _FEW_GAMES else await asyncio.to_thread(find)
        return self._stumbles[which]


def _crowns(server: Server, day: date) -> bool:
    """Monday's post does or, if there was none, the week's first."""
    last = server.crowned_on
    return day.weekday() == 0 or last is None or last == day or week_before(last) < week_before(day)
