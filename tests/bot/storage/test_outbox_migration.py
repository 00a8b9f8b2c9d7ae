"""What a released database knew of posts, live messages, roles and reminders survives the upgrade."""

import pytest
from sqlalchemy import text

from bot.storage.engine.database import Database
from bot.storage.people.records import Holder, Holding
from bot.storage.store import Store
from tests.bot.storage.test_schema import RELEASED, restore

SERVER, CHANNEL = 1456074443980800013, 1456074443980800016


@pytest.fixture
async def upgraded(database_url):
    store = Store(database_url)

    async def upgrade(dump, *statements):
        await restore(dump, database_url)
        before = Database(database_url)
        for statement in statements:
            await before.write(text(statement))
        await before.close()
        await store.database.open()
        return store

    yield upgrade
    await store.database.close()


async def test_the_first_release_keeps_its_posts_hour_and_gains_no_role_or_reminder(upgraded):
    store = await upgraded(RELEASED[0])
    server = await store.servers.get(10)
    assert (server.channel_id, server.post_hour, server.champion_role_id, server.language) == (
        11,
        1,
        None,
        None,
    )
    assert (await store.players.preferences(1)).seen_language is None
    assert (await store.outbox.get("post", "10 2026-01-01")).done
    assert (await store.reminders.get(1), await store.roles.holders()) == (None, {})


async def test_live_messages_stay_live_and_no_post_is_sent_again(upgraded):
    store = await upgraded(
        RELEASED[1],
        "UPDATE live_messages SET changes = 2 WHERE kind = 'race'",
        "INSERT INTO posts VALUES (11, '2025-12-31', 0, NULL, true)",
        "INSERT INTO role_holders VALUES (10, 1, 12)",
    )
    post, skipped = [await store.outbox.get("post", f"{server} 2026-01-01") for server in (SERVER, 11)]
    assert (post.channel_id, post.message_id, post.done, post.due_at) == (
        CHANNEL,
        1456074695639040006,
        True,
        None,
    )
    assert (skipped.done, skipped.due_at) == (False, None)
    race = await store.outbox.get("race", "227bbb890b99cf96")
    assert (race.message_id, race.language, race.due_at) == (1456074701930496015, "en", race.free_at)
    assert (await store.outbox.get("same cards", f"c45639c32315252f {CHANNEL}")).by_channel
    assert await store.roles.holders() == {Holder(10, 1, 12): Holding.HELD}
