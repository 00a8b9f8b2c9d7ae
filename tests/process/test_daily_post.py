"""The daily post, on a network that fails and in a process that is told to stop."""

import asyncio
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from bot.language import short_date
from bot.play.daily.posts import POST
from bot.storage.outbox.tables import outbox
from tests.loopback.payloads import channel_id, server_id
from tests.loopback.process import until
from tests.loopback.server import Fault


@pytest.fixture(autouse=True)
async def posts_are_due(site, discord):
    await add_servers(site, discord, 0)


async def add_servers(site, discord, more):
    discord.servers += [server_id(len(discord.servers) + number) for number in range(more)]
    async with site.store() as store:
        await store.database.open()
        for server in discord.servers:
            await store.servers.change(server, channel_id=channel_id(server))


def channels_posted_in(discord):
    return sorted(post.channel for post in discord.posts)


@pytest.mark.parametrize("fault", [Fault(), Fault(lands=True), Fault(503)], ids=["cut", "cut late", "503"])
async def test_a_passing_fault_neither_loses_nor_doubles_a_post(site, discord, fault):
    discord.faults.append(fault)
    bot = await site.start()
    await until(lambda: len(discord.posts) >= 2)
    assert await bot.stop() == 0
    assert channels_posted_in(discord) == sorted(map(channel_id, discord.servers))


async def test_sigterm_lets_the_posts_under_way_finish_and_leaves_the_rest_for_the_next_start(site, discord):
    await add_servers(site, discord, 60)
    discord.faults.append(Fault(429))
    discord.delay = 1
    bot = await site.spawn("run")
    await until(lambda: discord.on_their_way)
    assert await bot.stop() == 0
    assert 0 < len(discord.posts) < len(discord.servers)
    async with site.store() as store:
        unsent = await store.database.rows(select(outbox).filter_by(kind=POST, done=False))
    assert len(unsent) == len(discord.servers) - len(discord.posts)
    # A lease left behind would keep the next start from the post until it ran out.
    assert max(errand["free_at"] for errand in unsent) < datetime.now(UTC) + timedelta(seconds=5)
    # Or Discord would drop a repeat, and hide it from this test.
    discord._nonces.clear()
    discord.delay = 0
    bot = await site.start()
    await until(lambda: len(discord.posts) >= len(discord.servers))
    assert await bot.stop() == 0
    assert channels_posted_in(discord) == sorted(map(channel_id, discord.servers))


async def test_a_slow_server_holds_up_no_other(site, discord, monkeypatch):
    await add_servers(site, discord, 10)
    answer, gates = discord._with_trouble, defaultdict(asyncio.Event)

    async def answer_when_let(request, act):
        await gates[request.match_info["channel"]].wait()
        return await answer(request, act)

    monkeypatch.setattr(discord, "_with_trouble", answer_when_let)
    await site.start(ready_at_once=1)
    # Every post sets out though none has been answered.
    await until(lambda: len(gates) == len(discord.servers))
    slow, *others = gates.values()
    for gate in others:
        gate.set()
    await until(lambda: len(discord.posts) == len(others))
    slow.set()
    await until(lambda: len(discord.posts) == len(discord.servers))


async def test_a_global_limit_delays_the_posts_and_health_says_so_until_they_go(site, discord):
    discord.faults.extend([Fault(429, retry_after=1.57, is_global=True)] * 1000)
    await site.start(stuck_after_seconds=1, ready_at_once=1)

    async def health_says(words):
        return words in (await site.finish("health"))[1]

    await until(lambda: health_says("are not going out"))
    discord.faults.clear()
    await until(lambda: len(discord.posts) == len(discord.servers))

    async def is_healthy():
        return await site.finish("health") == (0, "")

    await until(is_healthy)


async def test_the_days_go_by_discords_clock_and_not_the_hosts(site, discord):
    await site.start(clock_hours_ahead=48, ready_at_once=1)
    await until(lambda: discord.posts)
    today = datetime.now(ZoneInfo(site.zone)).date()
    assert short_date(today) in discord.posts[0].text
