import asyncio
from datetime import UTC, datetime, timedelta
from itertools import groupby

from bot.app import create_services
from bot.settings import Settings


async def test_of_two_processes_one_sends_at_a_time_and_nobody_is_reminded_twice(database_url):
    now, sent = datetime(2026, 1, 1, 12, 30, tzinfo=UTC), []
    processes = [create_services(Settings(database_url=database_url), lambda: now) for _ in range(2)]
    try:
        for services in processes:

            async def send(nudge, by=services):
                sent.append((by, nudge.reminder.player_id))
                return 7

            await services.open()
            services.reminders.send_with(send, services.witness)
            services.reminders._pace.per_second = 200
        for player_id in range(1, 9):
            await processes[0].reminders.turn_on(player_id, 13)
        now += timedelta(hours=1)
        for _round in range(2):
            await asyncio.gather(*(services.reminders._remind_who_is_due() for services in processes))
        assert sorted(player_id for _by, player_id in sent) == list(range(1, 9))
        assert len(list(groupby(by for by, _player_id in sent))) == 1
    finally:
        for services in processes:
            await services.store.database.close()
