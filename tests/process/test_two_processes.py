"""Two processes, a shard each, on one database."""

import asyncio
from collections import Counter

from tests.loopback.payloads import channel_id, server_id
from tests.loopback.player import Player
from tests.loopback.process import until
from tests.support.databases import rows_of


async def start_shards(site):
    return [await site.spawn("run", shard_count=2, shard_ids=shard) for shard in (0, 1)]


async def test_shards_started_together_migrate_and_share_games_and_one_daily(site, discord, database_url):
    site.url = database_url
    for bot in await start_shards(site):
        await bot.connected()
    first, second = discord.gateway.identified_at
    assert second - first > 4, "Discord allows one new session every five seconds"

    alice = await site.join(game="anubis")
    for turn in range(4):
        alice.server = discord.servers[turn % 2]
        await alice.advance()
    before = alice.look()
    await alice.open("resume")
    assert alice.look() == before

    taps = []
    for alice.server in discord.servers * 4:
        taps.append(alice.tap())
    assert [await tap.outcome() for tap in taps] == [alice.board] * 8
    assert alice.look()[1] == before[1] + 1

    # Everyone opens the daily through both processes at once.
    crowd = [Player(discord) for _ in range(5)]
    openings = [[discord.command(at, one.id, "daily") for at in discord.servers] for one in crowd]
    decks = set()
    async with site.store() as store:
        for player, both in zip(crowd, openings, strict=True):
            games = set()
            for opening in both:
                player.board = await opening.outcome()
                games.add(player.look()[0])
            (stored,) = (await rows_of(store, player.id))["games"]
            assert games == {stored["id"]}
            decks.add(stored["deck"])
    assert len(decks) == 1
    site.players += crowd
    await site.check()


async def test_two_shards_send_each_server_one_daily_post(postgres_site, discord):
    site = postgres_site
    discord.servers += [server_id(number) for number in range(2, 40)]
    async with site.store() as store:
        await store.database.open()
        for server in discord.servers:
            await store.servers.change(server, channel_id=channel_id(server))
    # Held back until both have asked, so that they are ready at the same moment and race for every post.
    discord.gateway.answering.clear()
    bots = await start_shards(site)
    await until(lambda: len(discord.gateway.identified_at) == 2)
    discord.gateway.answering.set()
    await until(lambda: len(discord.posts) >= len(discord.servers))
    await site.join(server=1)
    await site.check()

    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    assert Counter(post.channel for post in discord.posts) == Counter(map(channel_id, discord.servers))
