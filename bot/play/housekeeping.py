"""The job that forgets what the privacy policy says is forgotten."""

from datetime import datetime, timedelta

from bot.play.base.clock import Witness
from bot.play.base.days import Days
from bot.play.people.servers import KEEP_AFTER_REMOVAL, Servers
from bot.storage.store import Store

KEEP_UNFINISHED = timedelta(days=60)
# Discord's clock and the host's may differ by a little, and a try's mark should go with its day.
_AFTER_THE_CLOSE = timedelta(seconds=30)


async def forget_expired(store: Store, witness: Witness, days: Days, servers: Servers) -> datetime:
    await servers.take_roll()
    await witness.save()
    now = witness.earliest()
    await store.tries.delete_spent(now)
    await store.games.delete_abandoned(now - KEEP_UNFINISHED)
    await store.servers.delete_removed(now - KEEP_AFTER_REMOVAL)
    return (await days.calendar()).next_close + _AFTER_THE_CLOSE
