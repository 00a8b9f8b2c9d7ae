"""Outboxes of several processes on one database, under a clock that the test moves."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from bot.play.base.budget import REQUESTS_PER_SECOND, Budget
from bot.play.base.clock import Clock
from bot.play.base.jobs import Jobs
from bot.play.base.link import Delivery, Link, Receipt
from bot.play.base.outbox import MOST_UNDER_WAY, SAFE_TO_REPEAT, STUCK_AFTER, ErrandKind, Outbox
from bot.storage.outbox.errands import Marking
from bot.storage.outbox.records import Errand
from tests.loopback.process import until

LEASE = timedelta(seconds=45)
EDIT, NEW, DM, LOCAL = "edit", "new", "dm", "local"


class Site:
    def __init__(self, store):
        self.store, self.now, self.sent, self.answers = store, datetime(2026, 1, 1, tzinfo=UTC), [], []
        self.on_the_way = None

    def process(self, shards=(0,), shard_count=1):
        clock, link = Clock(lambda: self.now), Link(shards, shard_count)
        link.send = self.send
        outbox = Outbox(self.store, clock, Jobs(clock), link)
        outbox.add_kind(
            ErrandKind(EDIT, lambda errand: outbox.send(errand, shards), rest=timedelta(seconds=10))
        )
        outbox.add_kind(ErrandKind(NEW, lambda errand: outbox.send_new(errand, shards)))
        outbox.add_kind(ErrandKind(DM, lambda errand: outbox.send_new(errand, shards), one_at_a_time=True))
        outbox.add_kind(ErrandKind(LOCAL, lambda errand: outbox.send(errand, shards), needs_its_server=True))
        return outbox

    async def send(self, errand, shards):
        self.sent.append((errand, shards))
        if self.on_the_way:
            await self.on_the_way(errand)
        return self.answers.pop(0) if self.answers else Receipt(Delivery.DELIVERED, 1, errand.message_id or 7)

    async def add(self, kind, subjects, **more):
        times = {"due_at": self.now, "forget_at": self.now + timedelta(days=1)}
        more = {"message_id": 1} | more if kind == EDIT else more
        await self.store.outbox.add_new(
            [Errand(kind=kind, subject=str(each), **times, **more) for each in subjects]
        )

    async def start_due(self, outbox):
        while await outbox._dispatch() <= self.now:
            pass

    async def run(self, *outboxes, after=timedelta(0)):
        """Let time pass, deliver what is due, and return how many requests that made."""
        self.now += after
        before = len(self.sent)
        await asyncio.gather(*map(self.start_due, outboxes))
        for outbox in outboxes:
            await outbox.stop(600)
        return len(self.sent) - before


@pytest.fixture
def site(store, monkeypatch):
    monkeypatch.setattr("bot.play.base.budget.REQUESTS_PER_SECOND", float("inf"))
    return Site(store)


async def test_two_processes_do_each_errand_once(site):
    await site.add(NEW, range(9))
    await site.run(site.process(), site.process())
    assert sorted(int(errand.subject) for errand, _by in site.sent) == list(range(9))


async def test_an_errand_that_needs_its_server_goes_to_the_process_that_has_it(site):
    for server in range(4):
        await site.add(LOCAL, [server], server_id=(1000 + server) << 22)
    await site.run(site.process((0,), 2), site.process((1,), 2))
    assert {errand.subject: by for errand, by in site.sent} == {"0": (0,), "1": (1,), "2": (0,), "3": (1,)}


async def test_what_a_crash_cut_short_is_repeated_after_its_lease_under_the_same_name(site):
    crashed, restarted, leaving = site.process(), site.process(), asyncio.Event()

    async def hang(_errand):
        leaving.set()
        await asyncio.Event().wait()

    await site.add(NEW, [1])
    site.on_the_way = hang
    await site.start_due(crashed)
    await leaving.wait()
    await crashed.stop(0)
    site.on_the_way = None
    assert [await site.run(restarted, after=wait) for wait in (LEASE / 2, LEASE / 2, LEASE)] == [0, 1, 0]
    assert len({errand.unsure_since for errand, _by in site.sent}) == 1


@pytest.mark.parametrize(("outcome", "repeats"), [(Delivery.UNSURE, 0), (Delivery.LATER, 1)])
async def test_a_message_that_may_have_arrived_long_ago_is_not_sent_again(site, outcome, repeats):
    outbox, site.answers = site.process(), [Receipt(outcome)]
    await site.add(NEW, [1])
    await site.run(outbox)
    assert await site.run(outbox, after=2 * SAFE_TO_REPEAT) == repeats
    assert (await outbox.get(NEW, "1")).due_at is None


async def test_a_change_while_a_new_message_is_on_its_way_brings_an_edit(site):
    outbox = site.process()

    async def change(errand):
        site.on_the_way = None
        await site.store.apply(outbox.marking(Marking(NEW), about=errand.subject))

    site.on_the_way = change
    await site.add(NEW, [1])
    for _ in range(3):
        await site.run(outbox)
    assert [errand.message_id for errand, _by in site.sent] == [None, 7]


async def test_an_edit_waits_as_long_as_discord_says_however_often_it_is_marked(site):
    outbox, site.answers = site.process(), [Receipt(Delivery.LATER, wait=timedelta(seconds=300))]
    await site.add(EDIT, [1])
    await site.run(outbox)
    await site.store.apply(outbox.marking(Marking(EDIT), about="1"))
    assert [await site.run(outbox, after=timedelta(seconds=seconds)) for seconds in (299, 1)] == [0, 1]


async def test_a_global_limit_holds_everything_back_and_then_lets_it_go(site):
    outbox = site.process()
    site.answers = [Receipt(Delivery.LATER, wait=timedelta(seconds=64.57), everything_waits=True)]
    await site.add(EDIT, [1])
    await site.run(outbox)
    await site.add(NEW, [2])
    assert [await site.run(outbox, after=timedelta(seconds=seconds)) for seconds in (64, 1)] == [0, 2]


async def test_a_flood_of_one_kind_holds_up_no_other_and_dms_go_one_at_a_time(site):
    outbox, go_on = site.process(), asyncio.Event()
    site.on_the_way = lambda _errand: go_on.wait()
    await site.add(NEW, range(3 * MOST_UNDER_WAY))
    site.now += timedelta(seconds=1)
    await site.add(DM, range(5))
    await site.add(EDIT, [1])
    await site.start_due(outbox)
    go_on.set()
    await outbox.stop(600)
    kinds = [errand.kind for errand, _by in site.sent]
    assert (len(kinds), kinds.count(DM), kinds.count(EDIT)) == (MOST_UNDER_WAY, 1, 1)


async def test_a_process_with_room_for_two_takes_three_kinds_in_turn(site):
    outbox = site.process((0,), 20)
    for kind in (EDIT, NEW, DM):
        await site.add(kind, range(9))
    for _ in range(2):
        go_on = asyncio.Event()
        site.on_the_way = lambda _errand, go_on=go_on: go_on.wait()
        await site.start_due(outbox)
        go_on.set()
        await outbox.stop(600)
    assert {errand.kind for errand, _by in site.sent} == {EDIT, NEW, DM}


async def test_a_repeat_does_not_wait_behind_a_flood_until_it_is_too_late(site):
    outbox, site.answers = site.process((0,), 20), [Receipt(Delivery.UNSURE)]
    await site.add(NEW, ["unlucky"])
    await site.run(outbox)
    await site.add(NEW, range(9))
    site.now += timedelta(seconds=1)
    await outbox._dispatch()
    await outbox._dispatch()
    await outbox.stop(600)
    assert [errand.subject for errand, _by in site.sent[:3]].count("unlucky") == 2


async def test_a_change_while_a_message_goes_ahead_of_its_time_brings_an_edit_at_once(site):
    outbox = site.process()
    await site.add(NEW, [1])
    site.now -= timedelta(hours=8)
    site.on_the_way = lambda _errand: site.store.apply(outbox.marking(Marking(NEW), about="1"))
    await outbox.deliver_now(await outbox.get(NEW, "1"), ErrandKind(NEW, lambda it: outbox.send_new(it, ())))
    site.on_the_way = None
    assert await site.run(outbox) == 1


async def test_refusals_of_what_somebody_asked_for_do_not_make_it_stuck(site):
    outbox, site.answers = site.process(), [Receipt(Delivery.REFUSED)] * 10
    await site.add(NEW, [1])
    site.now -= timedelta(hours=8)
    assert not await outbox.is_stuck()
    errand, kind = await outbox.get(NEW, "1"), ErrandKind(NEW, lambda it: outbox.send_new(it, ()))
    for _ in range(10):
        site.now += timedelta(minutes=1)
        assert (await outbox.deliver_now(errand, kind)).outcome is Delivery.REFUSED
    assert not await outbox.is_stuck()


async def while_a_tap_writes(site, first, work, then):
    """Have `work` meet the lock of a transaction's `first` write, before that makes its second."""
    database = site.store.database
    async with database.transaction() as connection:
        await database.include(connection, [first])
        working = asyncio.create_task(work)

        async def is_done_or_waits():
            return working.done() or await database.rows(text("SELECT 1 FROM pg_locks WHERE NOT granted"))

        await until(is_done_or_waits)
        await database.include(connection, [then])
    return await working


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("order", ["12", "21"])
async def test_taking_errands_cannot_deadlock_with_a_tap_that_marks_them(site, order):
    outbox = site.process()
    await site.add(EDIT, [1, 2])
    first, then = (outbox.marking(Marking(EDIT), about=subject) for subject in order)
    await while_a_tap_writes(site, first, site.start_due(outbox), then)
    await site.run(outbox)
    assert {errand.subject for errand, _by in site.sent} == {"1", "2"}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("order", ["12", "21"])
async def test_postponing_errands_cannot_deadlock_with_a_transaction_that_changes_them(site, order):
    outbox, later = site.process(), site.now + timedelta(minutes=10)
    await site.add(EDIT, [1, 2, 3])
    first, then = (outbox.marking(Marking(EDIT), about=subject) for subject in order)
    await while_a_tap_writes(site, first, site.store.apply(site.store.outbox.postponing(EDIT, later)), then)
    assert (await outbox.get(EDIT, "3")).due_at == later


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_noting_an_outcome_cannot_deadlock_with_a_tap_that_changes_its_server(site):
    outbox, servers = site.process(), site.store.servers
    await site.add(EDIT, [1])
    site.answers = [Receipt(Delivery.DELIVERED).adding(servers.changing(5, post_failed=True))]
    marking = outbox.marking(Marking(EDIT), about="1")
    await while_a_tap_writes(site, servers.changing(5, language="de"), site.run(outbox), marking)
    server = await servers.get(5)
    assert (server.language, server.post_failed) == ("de", True)


@pytest.mark.parametrize("everything_waits", [True, False])
async def test_a_long_wait_makes_it_stuck_only_if_it_holds_for_everything(site, everything_waits):
    outbox = site.process()
    site.answers = [Receipt(Delivery.LATER, wait=timedelta(hours=1), everything_waits=everything_waits)]
    assert not await outbox.is_stuck()
    await site.add(EDIT, [1])
    await site.run(outbox)
    site.now += 2 * STUCK_AFTER
    assert await outbox.is_stuck() == everything_waits


async def test_it_is_stuck_if_nothing_takes_up_what_is_due(site):
    outbox = site.process()
    assert not await outbox.is_stuck()
    await site.add(NEW, [1])
    site.now += 2 * STUCK_AFTER
    assert await outbox.is_stuck()


async def test_it_is_stuck_while_nothing_gets_through_and_not_while_it_is_idle(site):
    outbox, site.answers = site.process(), [Receipt(Delivery.LATER)] * 10
    assert not await outbox.is_stuck()
    site.now += 2 * STUCK_AFTER
    await site.add(EDIT, [1])
    assert not await outbox.is_stuck()
    for _ in range(10):
        await site.run(outbox, after=timedelta(minutes=1))
    assert await outbox.is_stuck()
    await site.run(outbox, after=timedelta(minutes=1))
    assert not await outbox.is_stuck()


@pytest.mark.parametrize("share", [1, 1 / 4])
@pytest.mark.parametrize(
    ("receipt", "most_in_ten_minutes"),
    [
        (Receipt(Delivery.DELIVERED), 600 * REQUESTS_PER_SECOND),
        (Receipt(Delivery.REFUSED), 4000),
        (Receipt(Delivery.LATER, wait=timedelta(seconds=1)), 4000),
    ],
)
async def test_the_budget_keeps_within_discords_limits(monkeypatch, share, receipt, most_in_ten_minutes):
    waits = []

    async def note(seconds):
        waits.append(seconds)

    monkeypatch.setattr("bot.play.base.budget.asyncio.sleep", note)
    monkeypatch.setattr("bot.play.base.clock.running_seconds", lambda: 0)
    budget = Budget(clock := Clock(datetime.now), share)
    for number in range(101):
        # Discord's time is learned bit by bit, which must not hurry the requests.
        clock.hear(datetime.fromtimestamp(1000 + number / 100, UTC))
        assert await budget.take()
        budget.note(receipt)
    assert 100 * 600 / waits[-1] == pytest.approx(most_in_ten_minutes * share)
