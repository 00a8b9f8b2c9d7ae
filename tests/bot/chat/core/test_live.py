import json
from datetime import timedelta

import pytest

from bot.chat.core import rooms
from bot.chat.core.live import Final, redraws
from bot.chat.core.screen import Screen
from bot.play.base.live import Edit
from bot.storage.records.live import LiveMessage

CHANNEL_ROUTE, TOKEN_ROUTE = "/channels/*/messages/*", "/webhooks/*/*/messages/*"


class Notice:
    """A kind of live message that shows whatever it is told to."""

    def __init__(self):
        self.screen, self.draws, self.losses = None, 0, []

    async def redraw(self, _services, _subject):
        self.draws += 1
        return self.screen

    async def lost(self, _message, why):
        self.losses.append(why)

    async def post(self, world, *, token=False, by_channel=True):
        self.world = world
        result = await world.alice.actor.slash(world.server.channel, "play")
        self.message = result.response
        secret = {
            "token": result._interaction.token,
            "token_expires_at": world.env.now() + timedelta(minutes=15),
        }
        world.services.live.on_loss("notice", self.lost)
        await world.services.live.track(
            LiveMessage(
                kind="notice",
                subject="1",
                server_id=world.server.guild.id,
                channel_id=world.server.channel.id,
                message_id=self.message.id,
                by_channel=by_channel,
                **(secret if token else {}),
            )
        )

    async def say(self, text, *, final=False):
        self.screen = Final(Screen([text])) if final else Screen([text])
        await self.world.services.live.mark_stale("notice", ["1"])
        await self.world.skip(seconds=0)

    def shows(self, text):
        return text in json.dumps(self.message.components)

    async def rows(self):
        return await self.world.services.live.messages("notice", "1")


@pytest.fixture(autouse=True)
def notice():
    notice = Notice()
    redraws("notice", timedelta(minutes=5))(notice.redraw)
    yield notice
    rooms.WIRINGS.pop()


async def test_changes_within_the_pace_become_one_edit(world, notice):
    await notice.post(world)
    for text in ("first", "second", "third"):
        await notice.say(text)
    assert notice.shows("first")
    await world.skip(minutes=6)
    assert (notice.shows("third"), notice.draws) == (True, 2)


async def test_a_change_survives_a_restart(world, notice):
    await notice.post(world)
    await notice.say("first")
    await notice.say("second")
    await world.restart(timedelta(minutes=6))
    await world.env.settle()
    assert (notice.shows("second"), notice.draws) == (True, 2)


async def test_a_final_screen_ends_the_tracking(world, notice):
    await notice.post(world, token=True)
    await notice.say("farewell", final=True)
    await world.skip(minutes=6)
    assert notice.shows("farewell")
    assert await notice.rows() == []


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [
        (404, 10008, Edit.GONE),
        (404, 10003, Edit.CHANNEL_GONE),
        (403, 50001, Edit.BARRED),
        (403, 50013, Edit.BARRED),
        (400, 50083, Edit.BARRED),
    ],
)
async def test_the_owner_hears_of_a_message_that_is_lost(world, notice, status, code, why):
    await notice.post(world)
    world.env.inject_error("PATCH", CHANNEL_ROUTE, status=status, code=code)
    await notice.say("first")
    await world.skip(minutes=6)
    assert (notice.losses, notice.draws) == ([why], 1)
    await notice.say("second")
    assert notice.shows("second") == (why is Edit.BARRED)


async def test_too_many_edits_are_made_later(world, notice):
    await notice.post(world)
    world.env.inject_error("PATCH", CHANNEL_ROUTE, status=429, code=30046)
    await notice.say("first")
    assert not notice.shows("first")
    await world.skip(minutes=6)
    assert (notice.shows("first"), notice.losses) == (True, [])


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_spent_token_is_dropped_for_the_channel(world, notice, status, code):
    await notice.post(world, token=True)
    world.env.inject_error("PATCH", TOKEN_ROUTE, status=status, code=code)
    await notice.say("first")
    assert notice.shows("first")
    assert (await notice.rows())[0].token is None


async def test_a_token_serves_until_it_expires_and_is_never_shown(world, notice, caplog):
    await notice.post(world, token=True, by_channel=False)
    await notice.say("first")
    assert notice.shows("first")
    (row,) = await notice.rows()
    export = [row async for row in world.services.players.export(world.alice.id, "")]
    assert row.token not in f"{row} {export} {caplog.text}"
    await world.skip(minutes=16)
    assert (await notice.rows())[0].token is None
    await notice.say("second")
    assert (notice.shows("first"), notice.losses) == (True, [Edit.BARRED])


async def test_a_message_that_replaces_a_deleted_one_is_edited_at_once(world, notice):
    await notice.post(world)
    world.env.inject_error("PATCH", CHANNEL_ROUTE, status=404, code=10008)
    await notice.say("first")
    await notice.post(world)
    await world.env.settle()
    notice.screen = Screen(["second"])
    with world.env._bot_scope():
        await world.services.live.mark_stale("notice", ["1"])
    await world.env.settle()
    assert notice.shows("second")
