"""The real process with settings as hosts and containers give them."""

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback.payloads import TOKEN
from tests.loopback.process import until
from tests.support.postgres import free_port


async def test_play_goes_on_behind_a_transaction_pooler(pooled_url, site):
    async def healthy():
        return await site.finish("health") == (0, "")

    site.url = pooled_url
    await site.start()
    await site.crowd(6)
    async with site.playing():
        # Taps reach the bot some seconds before its pulse says that it is connected.
        await until(healthy)
    await site.check()


async def test_games_go_on_after_a_move_from_sqlite_to_postgresql(site, postgres):
    bot, target = await site.start(), postgres.new_database()
    await site.crowd(2)
    await site.join("daily")
    await site.check()
    assert "The bot is running" in (await site.finish("copy", target))[1]
    assert await bot.stop() == 0
    assert await site.finish("copy", target) == (0, "")
    site.url = target
    await site.start()
    await site.check()


async def test_a_start_says_where_it_differs_from_what_the_settings_suggest(postgres_site, postgres):
    bot = await postgres_site.start(
        discord_token=f'"Bot {TOKEN}"',
        daily_timezone="EST",
        database_url=f"{postgres_site.url}?sslmode=require&channel_binding=require",
        ssl_cert_file=postgres.certificate,
    )
    assert "ignores summer time" in bot.log
    assert "no channel binding" in bot.log
    assert not listening(bot)


async def test_metrics_are_served_on_loopback(site):
    port = free_port()
    bot = await site.start(metrics_port=port)
    await (await site.join()).advance(2)
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as answer:
        families = {family.name: family for family in text_string_to_metric_families(await answer.text())}
    assert {"pyramid_answer_seconds", "pyramid_solver_queue", "pyramid_job_seconds"} <= families.keys()
    samples = families["pyramid_answer_seconds"].samples
    counts = {each.labels["kind"]: each.value for each in samples if each.name.endswith("_count")}
    # The last tap is counted only after its answer has left.
    assert counts["/play"] == 1
    assert counts["turn"] in (1, 2)
    assert listening(bot) == [("127.0.0.1", port)]
    assert await bot.stop() == 0


def listening(bot):
    return [each.laddr for each in bot.process.net_connections() if each.status == psutil.CONN_LISTEN]
