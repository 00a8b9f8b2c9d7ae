"""However the process ends, the games are whole when the next one starts."""

import asyncio
import signal

import pytest

from tests.loopback.process import is_alive, until


async def test_kill_9_during_play_loses_nothing_however_often(site, discord, exhaustive):
    bot = await site.start()
    await site.crowd(8)
    for round_ in range(8) if exhaustive else (0, 3):
        # With a delay some answers are on their way when it dies; without, more are half made.
        discord.delay = 0.03 * (round_ % 2)
        goal = site.moves_seen + 10 + round_
        async with site.playing():
            await until(lambda goal=goal: site.moves_seen >= goal)
            for player in site.players:
                player.tap()
            await asyncio.sleep(0.005 * round_)
            await bot.stop(signal.SIGKILL)
        bot = await site.start()
        await site.check()


async def compiling_solver(site, tmp_path):
    bot = await site.start(numba_cache_dir=tmp_path / "cold", no_work_ahead="")
    await site.crowd(6)
    solver = await bot.solver()
    await until(lambda: any("llvmlite" in mapped.path for mapped in solver.memory_maps()))
    return bot, solver


async def test_kill_9_leaves_no_solver_behind_even_in_the_middle_of_a_job(site, tmp_path):
    bot, solver = await compiling_solver(site, tmp_path)
    family = bot.process.children(recursive=True)
    bot.process.kill()
    await until(lambda: not any(map(is_alive, family)))
    assert solver in family
    assert not list((tmp_path / "cold").rglob("*.nbc")), "the solver went on to finish compiling"


async def test_sigterm_finishes_the_taps_in_flight_while_the_solver_compiles(
    site, discord, tmp_path, monkeypatch
):
    bot, solver = await compiling_solver(site, tmp_path)
    answer, held, go_on = discord._with_trouble, [], asyncio.Event()

    async def hold_the_taps(request, act):
        if request.match_info.get("token") in [tap.token for tap in taps]:
            held.append(request)
            await go_on.wait()
        return await answer(request, act)

    async def a_late_command_hears_of_it():
        return "restarting" in (await site.players[0].command("resume").outcome()).text

    monkeypatch.setattr(discord, "_with_trouble", hold_the_taps)
    taps = [player.tap() for player in site.players]
    await until(lambda: len(held) == len(taps))
    stopping = asyncio.create_task(bot.stop())
    await bot.logs("Stopping")
    # That line comes a moment before commands are turned away.
    await until(a_late_command_hears_of_it)
    go_on.set()

    assert await stopping == 0
    assert [tap.answer for tap in taps] == [player.board for player in site.players]
    assert [player.look()[1] for player in site.players] == [1] * len(taps)
    assert not is_alive(solver)
    assert not site.file.with_suffix(".db-wal").exists(), "the database was not closed"
    await site.start()
    await site.check()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
async def test_a_signal_in_a_stream_of_taps_ends_it_cleanly(site, discord, number):
    bot = await site.start()
    await site.crowd(20)
    discord.delay = 0.1
    async with site.playing():
        await until(lambda: site.moves_seen > 40)
        assert await bot.stop(number) == 0
    # Only the one that every first start gives.
    (warning,) = (line for line in bot.log.splitlines() if "WARNING" in line)
    assert "which is new" in warning
    discord.delay = 0
    await site.start()
    await site.check()


async def test_sigterm_ends_it_in_time_when_the_database_and_the_gateway_both_hang(site, discord):
    bot = await site.start()
    bot.expect_errors("database is locked")
    await site.crowd(3)
    with site.locked():
        taps = [player.tap() for player in site.players]
        await until(lambda: all(tap.deferred for tap in taps))
        discord.gateway.sessions[0].connection.transport.pause_reading()
        assert await bot.stop() == 0
    await site.start()
    await site.check()


async def test_sigterm_ends_it_while_it_waits_for_the_gateway(site, discord):
    discord.gateway.answering.clear()
    bot = await site.spawn("run")
    await until(lambda: discord.gateway.identified_at)
    assert await bot.stop() == 0
