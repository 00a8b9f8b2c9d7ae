from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.play.practice.practice import Request, Seat
from bot.play.practice.same_cards import Circle
from bot.play.services import Services


async def test_whoever_abandoned_the_cards_long_ago_may_take_them_up_again(store, shared_worker):
    now = datetime(2026, 1, 1, tzinfo=UTC)
    services = Services(store, lambda: now, shared_worker, ZoneInfo("UTC"), "a secret")
    await services.open()
    first = await services.games.give_up(await services.practice.start(Seat(1, False), Request()))
    circle, same_cards = Circle(first.id, 5), services.same_cards
    await same_cards.join(circle, Seat(2, True), "bob", None)
    await store.games.delete_abandoned(now + timedelta(days=1))
    again = await same_cards.join(circle, Seat(2, True), "bob", None)
    assert [entry.game.id for entry in await same_cards.entries(circle)] == [again.id]
    assert [await same_cards.add(circle, first, "alice", None) for _ in range(2)] == [True, False]
    await services.background.close()
