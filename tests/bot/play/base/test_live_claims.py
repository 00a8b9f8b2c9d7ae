import asyncio
from datetime import UTC, datetime, timedelta

from bot.play.base.clock import Witness
from bot.play.base.jobs import Jobs
from bot.play.base.live import EDITS_PER_SECOND, LEASE, Edit, LiveMessages
from bot.storage.records.live import LiveMessage


class Editors:
    """Two processes' editors on one database, under a clock that stands still."""

    def __init__(self, store):
        self.now, self.edited, self.stuck = datetime(2026, 1, 1, tzinfo=UTC), [], set()
        witness = Witness(store, lambda: self.now)
        self.both = [LiveMessages(store, lambda: self.now, witness, Jobs(lambda: self.now)) for _ in range(2)]
        for live in self.both:
            live.add_kind("slow", timedelta(minutes=1), self.edit)
            live.add_kind("quick", timedelta(seconds=2), self.edit)

    async def edit(self, message):
        if message.message_id in self.stuck:
            await asyncio.Event().wait()
        self.edited.append(message.message_id)
        return Edit.SHOWN

    async def stale(self, kind, ids):
        for each in ids:
            await self.both[0].track(
                LiveMessage(kind=kind, subject="", server_id=1, channel_id=1, message_id=each)
            )
        await self.both[0].mark_stale(kind, [""])

    async def run(self, *editors, patience=30):
        await asyncio.gather(*(live._edit_what_is_due() for live in editors))
        for live in editors:
            await live.stop(patience)


async def test_two_processes_make_each_edit_once(store):
    editors = Editors(store)
    await editors.stale("quick", range(5))
    await editors.run(*editors.both)
    assert sorted(editors.edited) == list(range(5))


async def test_a_stuck_edit_holds_up_no_other_and_is_made_after_its_claim(store):
    editors = Editors(store)
    editors.stuck = {0}
    await editors.stale("quick", range(3))
    await editors.run(editors.both[0], patience=0.5)
    editors.stuck = set()
    await editors.run(editors.both[1])
    assert sorted(editors.edited) == [1, 2]
    editors.now += LEASE
    await editors.run(editors.both[1])
    assert sorted(editors.edited) == [0, 1, 2]


async def test_all_processes_share_one_limit_and_the_quickest_kind_goes_first(store):
    editors = Editors(store)
    await editors.stale("slow", range(EDITS_PER_SECOND + 2))
    await editors.stale("quick", [100])
    for live in editors.both:
        await editors.run(live)
    assert (len(editors.edited), 100 in editors.edited) == (EDITS_PER_SECOND, True)
    editors.now += timedelta(seconds=1.1)
    await editors.run(editors.both[1])
    assert len(editors.edited) == EDITS_PER_SECOND + 3
