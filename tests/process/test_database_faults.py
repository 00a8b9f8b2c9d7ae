"""The database is locked, full or away. Players are told, and play goes on when it is back."""

import asyncio

import psutil
import pytest

from tests.loopback.process import until


async def assert_told_of_failure(player):
    before, answer = player.look(), await player.tap().outcome()
    assert "Something went wrong" in answer.text
    assert answer.private
    assert player.look() == before


async def test_a_locked_database(site):
    bot = await site.start()
    bot.expect_errors("database is locked")
    alice = await site.join()
    await alice.advance(2)
    with site.locked():
        await assert_told_of_failure(alice)
    await site.check()
    assert alice.look()[1] == 3


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs to limit another process's files")
async def test_a_full_database(site):
    bot = await site.start()
    bot.expect_errors("disk I/O error|disk is full")
    await site.crowd(2)
    await site.check()
    unlimited = bot.process.rlimit(psutil.RLIMIT_FSIZE)
    # Room for part of a page, so that the write that fails is a torn one.
    room = site.file.with_suffix(".db-wal").stat().st_size + 1000
    bot.process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited[1]))
    for player in site.players:
        await assert_told_of_failure(player)
    bot.process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    await site.check()
    await bot.destroy()
    await site.start()
    await site.check()


async def test_postgresql_restarting_during_play(postgres_site, postgres):
    site = postgres_site
    bot = await site.start()
    bot.expect_errors("asyncpg")
    await site.crowd(6)
    async with site.playing():
        await until(lambda: site.moves_seen > 12)
        await asyncio.to_thread(postgres.stop)
    try:
        await assert_told_of_failure(site.players[0])
    finally:
        await asyncio.to_thread(postgres.start)
    await site.check()

    # With nobody playing, the pool is left full of dead connections that no tap may meet.
    await asyncio.to_thread(postgres.stop)
    await asyncio.to_thread(postgres.start)
    await asyncio.gather(*(player.advance() for player in site.players))
    await site.check()


async def test_a_shard_gets_a_new_session_while_postgresql_is_away(postgres_site, postgres, discord):
    site = postgres_site
    bot = await site.start(shard_count=2, shard_ids=0)
    bot.expect_errors("asyncpg")
    await site.join()
    await asyncio.to_thread(postgres.stop)
    try:
        discord.gateway.drop(resumable=False)
        await until(lambda: discord.gateway.sessions)
    finally:
        await asyncio.to_thread(postgres.start)
    await site.check()
