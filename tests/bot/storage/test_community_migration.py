from datetime import date

from bot.storage.records.people import Holder, Reminder
from bot.storage.reminders import ReminderStore
from bot.storage.roles import RoleStore
from bot.storage.store import Store
from tests.bot.storage.test_schema import RELEASED, restore


async def test_a_used_database_keeps_its_posts_hour_and_gains_no_role_or_reminder(database_url):
    await restore(RELEASED[0], database_url)
    store, posted = Store(database_url), date(2025, 12, 31)
    reminders, roles = ReminderStore(store.database), RoleStore(store.database)
    await store.database.open()
    try:
        server = await store.servers.get(10)
        assert (server.channel_id, server.post_hour, server.champion_role_id, server.language) == (
            11,
            1,
            None,
            None,
        )
        assert (await store.players.preferences(1)).seen_language is None
        # A change of hour on the day of the upgrade must not send that day's post again.
        await store.posts.unskip(10, posted)
        assert await store.posts.is_settled(10, posted)
        assert (await reminders.get(1), await roles.awaiting(posted)) == (None, [])

        await reminders.add(Reminder(1, 19, "on", posted, channel_id=2**60))
        await roles.add(Holder(10, 1, 2**60))
        assert await roles.awaiting(posted) == [10]
        await store.players.erase(1, [])
        assert (await reminders.get(1), await roles.holders(server_id=10)) == (None, set())
    finally:
        await store.database.close()
