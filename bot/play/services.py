"""The parts of the product, wired together."""

import asyncio
from functools import partial
from zoneinfo import ZoneInfo

from bot.play.base.background import Background
from bot.play.base.clock import Clock
from bot.play.base.days import Calendar, Days
from bot.play.base.keys import Keys
from bot.play.base.worker import Worker
from bot.play.daily.dailies import Dailies
from bot.play.deals.dealer import Dealer
from bot.play.game.advice import Advice
from bot.play.game.games import Games
from bot.play.people.players import Players
from bot.play.people.servers import KEEP_AFTER_REMOVAL, Servers
from bot.play.people.standings import Standings
from bot.play.practice.practice import KEEP_UNFINISHED, Practice
from bot.storage.database import DatabaseError
from bot.storage.store import Store
from rules.solver.search import warm_up


class Services:
    def __init__(
        self, store: Store, clock: Clock, worker: Worker, zone: ZoneInfo, secret: str | None
    ) -> None:
        self.store = store
        self.clock = clock
        self.worker = worker
        self.background = Background()
        self.keys = Keys(store, secret)
        self.days = Days(store, clock, zone)
        self.games = Games(store, clock)
        self.dealer = Dealer(store, worker, self.background)
        self.dailies = Dailies(store, clock, self.days, self.keys, worker)
        self.practice = Practice(store, clock, self.dealer, self.dailies)
        self.advice = Advice(store, worker)
        self.standings = Standings(store, self.days)
        self.servers = Servers(store, clock, self.days)
        self.players = Players(store, clock, self.days, self.keys)

    async def open(self) -> None:
        """Make the database ready, or raise `DatabaseError`."""
        await self.store.database.open()
        async with self.store.database.explaining_failure():
            await self.keys.load()

    async def stop_work(self) -> None:
        await self.background.close()
        await asyncio.to_thread(self.worker.close)

    async def take_turn(self, name: str, seconds: float) -> bool:
        """Succeed for at most one of the installation's processes every `seconds`.

        While the database is away, each process can only keep that pace by itself.
        """
        try:
            async with self.store.database.explaining_failure():
                last, now = await self.store.facts.set_default(name, "0"), self.clock().timestamp()
                return abs(now - float(last)) >= seconds and await self.store.facts.swap(name, last, str(now))
        except DatabaseError:
            await asyncio.sleep(seconds)
            return True

    def work_ahead(self, calendar: Calendar) -> None:
        self.background.start("preparing deals", partial(self._prepare, calendar))

    async def forget_expired(self) -> None:
        now = self.clock()
        await self.store.players.delete_spent_tries(now)
        await self.store.games.delete_abandoned(now - KEEP_UNFINISHED)
        await self.store.servers.delete_removed(now - KEEP_AFTER_REMOVAL)

    async def _prepare(self, calendar: Calendar) -> None:
        # Dailies first: they need only the grader, which compiles in a fraction of the search's time.
        await self.dailies.prepare(calendar)
        await self.worker.run(warm_up)
        self.dealer.refill()
