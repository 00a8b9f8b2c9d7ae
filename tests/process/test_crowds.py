"""Many taps at once, and answers that take their time."""

import asyncio
from collections import Counter

from bot.chat.core.gate import MAX_AT_ONCE_PER_PLAYER
from tests.loopback.player import Player
from tests.loopback.process import until

# In place of the real limit, which takes thousands of taps to reach.
MAX_AT_ONCE = 128


async def outcomes(interactions):
    answers = await asyncio.gather(*(interaction.outcome() for interaction in interactions))
    assert all(answers), f"{answers.count(None)} of {len(answers)} missed the deadline"
    return answers


async def test_fifty_taps_at_once_on_one_button_play_one_move(site, database_url):
    site.url = database_url
    await site.start()
    alice = await site.join(game="anubis")
    for revision in range(1, 4):
        answers = await outcomes([alice.tap() for _ in range(50)])
        assert answers.count(alice.board) > 1, "the taps did not race"
        assert all(answer is alice.board or "too fast" in answer.text for answer in answers)
        assert alice.look()[1] == revision
    await site.check()


async def test_under_overload_every_tap_is_caught_up_or_told_busy_in_time(site):
    # Few enough that even a slow machine acknowledges them all within Discord's three seconds.
    most = 4 * MAX_AT_ONCE_PER_PLAYER
    await site.start(max_at_once=most)
    crowd = await site.crowd(6)
    # The lock makes the overload certain, however fast the machine.
    with site.locked():
        taps = [player.tap() for _ in range(MAX_AT_ONCE_PER_PLAYER) for player in crowd]
        await until(lambda: all(tap.first_response or tap.age > 3 for tap in taps))
    await outcomes(taps)
    fates = Counter(
        "caught up" if tap.answer is tap.clicked else "busy" if "busy" in tap.answer.text else tap.answer.text
        for tap in taps
    )
    assert fates == {"caught up": most, "busy": len(taps) - most}
    assert [player.look()[1] for player in crowd] == [1] * len(crowd)
    await site.check()


async def test_a_flooding_player_does_not_starve_another(site, discord):
    await site.start(max_at_once=MAX_AT_ONCE)
    alice, flooder = await site.join(game="anubis"), await Player(discord).open()
    flood = []
    for _ in range(4):
        flood += [flooder.tap() for _ in range(MAX_AT_ONCE + 1)]
        await alice.advance()
        await asyncio.gather(*(tap.outcome() for tap in flood))
    assert sum("too fast" in tap.answer.text for tap in flood if tap.answer) > len(flood) / 2
    await site.check()


async def test_a_slow_answer_is_deferred_in_time_and_seen_by_the_right_people(site, discord):
    await site.start()
    async with site.store() as store:
        await store.servers.change(discord.servers[1], private_practice=True)
    tapper, open_player, shy_player = await site.join(), await site.join(), await site.join(private=True)
    with site.locked():
        tap = tapper.tap()
        public = [Player(discord).command("play"), open_player.command("resume")]
        private = [
            Player(discord).command("play", private=True),
            Player(discord, server=1).command("play"),
            shy_player.command("resume"),
        ]
        await until(lambda: all(slow.first_response or slow.age > 3 for slow in [tap, *public, *private]))
    await outcomes([tap, *public, *private])

    assert tap.deferred
    assert tap.answer is tapper.board
    for command in public + private:
        assert command.deferred
        assert command.answer.files
        assert command.answer.private == (command in private)
    # Where the answer is a follow-up, "thinking" is deleted only after it.
    await until(lambda: all(one.original is one.answer or one.original.deleted for one in public + private))
    await site.check()
