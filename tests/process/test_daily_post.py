"""The daily post, on a network that fails and in a process that is told to stop."""

import pytest

from tests.loopback.payloads import channel_id
from tests.loopback.process import until
from tests.loopback.server import Fault


@pytest.fixture(autouse=True)
async def posts_are_due(site, discord):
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


async def test_sigterm_lets_the_post_under_way_finish(site, discord):
    discord.faults.append(Fault(429))
    discord.delay = 1
    bot = await site.spawn("run")
    await until(lambda: discord.on_their_way)
    assert await bot.stop() == 0
    assert len(discord.posts) == 1
    await site.start()
    await until(lambda: len(discord.posts) >= 2)
    assert channels_posted_in(discord) == sorted(map(channel_id, discord.servers))
