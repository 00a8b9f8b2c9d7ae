"""The parts of the product, wired together."""

import asyncio
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.play.base.background import Background
from bot.play.base.clock import Clock, Witness
from bot.play.base.days import Calendar, Days
from bot.play.base.jobs import Jobs
from bot.play.base.keys import Keys
from bot.play.base.live import LiveMessages
from bot.play.base.worker import Worker
from bot.play.daily.dailies import Dailies
from bot.play.daily.deals import DailyDeals
from bot.play.daily.posts import Posts
from bot.play.daily.reminders import Reminders
from bot.play.deals.dealer import Dealer
from bot.play.game.advice import Advice
from bot.play.game.games import Games
from bot.play.housekeeping import forget_expired
from bot.play.people.players import Players
from bot.play.people.servers import Servers
from bot.play.people.standings import Standings
from bot.play.practice.lessons import Lessons
from bot.play.practice.practice import Practice
from bot.play.practice.same_cards import SameCards
from bot.play.races.races import Races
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
        self.jobs = Jobs(clock)
        self.witness = Witness(store, clock)
        self.live = LiveMessages(store, clock, self.witness, self.jobs)
        self.keys = Keys(store, secret)
        self.days = Days(store, clock, zone)

        self.dealer = Dealer(store, worker, self.background)
        self.games = Games(store, clock, self.witness)
        self.advice = Advice(store, self.games, worker, self.background)
        self.standings = Standings(store, clock, self.witness, self.days, self.jobs)
        self.servers = Servers(store, self.witness)
        self.players = Players(store, self.keys, self.games)

        self.practice = Practice(store, self.games, self.dealer)
        self.same_cards = SameCards(store, self.games, self.practice, self.live)
        self.lessons = Lessons(self.games, self.practice)
        deals = DailyDeals(store, self.days, self.keys, worker)
        self.dailies = Dailies(store, clock, self.days, self.keys, self.games, deals)
        self.posts = Posts(
            store,
            clock,
            self.witness,
            self.days,
            self.servers,
            self.jobs,
            self.live,
            self.dailies,
            self.standings,
            self.games,
        )
        self.reminders = Reminders(store, clock, self.days, self.jobs, self.standings)
        self.dailies.listeners.append(self.advice.mark_later)
        self.races = Races(store, clock, self.keys, self.games, self.jobs, self.live, worker, self.background)
        self.races.referee.attendance.hears = self._hears

        self.jobs.add("dealing ahead", self._deal_ahead)
        self.jobs.add("housekeeping", partial(forget_expired, store, self.witness, self.days, self.servers))

    async def open(self) -> None:
        """Make the database ready, or raise `DatabaseError`."""
        await self.store.database.open()
        async with self.store.database.explaining_failure():
            await self.keys.load()
            await self.witness.load()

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

    def _hears(self, server_id: int) -> bool:
        return self.servers.is_ours(server_id) and self.standings.absences.connected()

    async def _deal_ahead(self) -> datetime:
        calendar = await self.days.calendar()
        self.work_ahead(calendar)
        return calendar.next_close

    async def _prepare(self, calendar: Calendar) -> None:
        await self.dailies.deals.prepare(calendar)
        await self.worker.run(warm_up)
        self.dealer.refill()
