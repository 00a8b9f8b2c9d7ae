"""What Discord really answers, where discord.py alone would do the wrong thing."""

from tests.loopback.process import until
from tests.loopback.server import Fault


async def test_too_many_edits_moves_the_game_to_a_new_board_at_once(site, discord):
    await site.start()
    alice = await site.join()
    discord.faults.append(Fault(429, 30046))
    fresh = await alice.tap().outcome()
    assert fresh is not alice.board
    assert fresh.files


async def test_an_entry_point_command_is_kept_and_a_missing_bot_scope_is_pointed_out(site, discord):
    discord.commands["launch"] = {"id": "1", "name": "launch", "description": "", "type": 4, "handler": 2}
    params = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": params}}
    bot = await site.start()
    assert {"launch", "play"} <= set(discord.commands)
    assert "add the bot scope" in bot.log


async def test_a_removal_during_an_outage_is_noticed_when_it_ends(site, discord):
    bot = await site.start()
    kept, removed = discord.servers
    for server in (0, 1):
        await site.join("daily", server)
    discord.servers.remove(removed)
    discord.gateway.drop(resumable=False)
    await until(lambda: len(discord.gateway.identified_at) == 2)
    async with site.store() as store:

        async def is_noticed():
            return (await store.servers.get(removed)).removed_at

        await until(is_noticed)
        assert not (await store.servers.get(kept)).removed_at
    assert "bot scope" not in bot.log
