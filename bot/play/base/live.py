"""Messages that are redrawn from the database whenever they are marked stale.

1. In `chat`, register how a kind of message is drawn: see `bot.chat.core.live.redraws`.
2. Having sent one, `await live.track(LiveMessage(kind=..., subject=..., server_id=..., ...))`.
3. When what it shows changes, `await live.mark_stale(kind, subjects)`. Or put `live.marking(kind, subjects)`
   in the transaction that makes the change, so that no crash can part them, and `live.wake` after it.
4. To hear that a message is gone or out of reach, `live.on_loss(kind, listener)`.

Marking is one UPDATE. A job does the editing, so no tap waits for it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from cachetools import LRUCache

from bot.play.base.clock import Clock, Witness
from bot.play.base.jobs import Jobs
from bot.storage.games import Write
from bot.storage.live import SECOND, LiveStore
from bot.storage.records.live import LiveMessage
from bot.storage.store import Store

# For all processes together. The rest of Discord's 50 requests a second is for posts, roles and DMs.
EDITS_PER_SECOND = 25
LIFETIME = timedelta(days=3)
# An edit is given up before its claim ends, so that two are never under way for one message.
LEASE = timedelta(seconds=15)
_EDIT_SECONDS = 12
_AFTER_FAILURE = timedelta(seconds=10)
# Discord bans an address that is refused too often.
_AFTER_REFUSAL = timedelta(minutes=1)
_LONGEST_REST = timedelta(minutes=15)
_JOB = "live messages"

log = logging.getLogger(__name__)


class Edit(Enum):
    """What became of a redraw."""

    SHOWN = auto()
    FINAL = auto()
    """It has nothing more to show, and is forgotten."""
    LATER = auto()
    """It failed for a reason that will pass, and is tried again."""
    BARRED = auto()
    """A permission is lost, the thread is closed or the only token is spent. The next mark tries again."""
    GONE = auto()
    """The message is deleted, and is forgotten."""
    CHANNEL_GONE = auto()


Editor = Callable[[LiveMessage], Awaitable[Edit]]
Listener = Callable[[LiveMessage, Edit], Awaitable[None]]


class _Kind(NamedTuple):
    pace: timedelta
    edit: Editor


class LiveMessages:
    def __init__(self, store: Store, clock: Clock, witness: Witness, jobs: Jobs) -> None:
        self._database = store.database
        self._rows = LiveStore(store.database)
        self._clock = clock
        self._witness = witness
        self._jobs = jobs
        self._kinds: dict[str, _Kind] = {}
        self._listeners: dict[str, Listener] = {}
        self._editing: set[asyncio.Task[None]] = set()
        self._resting: LRUCache[tuple[str, str], datetime] = LRUCache(10_000)

    def add_kind(self, kind: str, pace: timedelta, edit: Editor) -> None:
        """Edit each message of a kind at most once in `pace`, which is under 15 minutes."""
        self._kinds[kind] = _Kind(pace, edit)
        self._jobs.add(_JOB, self._edit_what_is_due)

    def on_loss(self, kind: str, listener: Listener) -> None:
        """Call `listener(message, why)` when an edit ends as `GONE`, `CHANNEL_GONE` or `BARRED`."""
        self._listeners[kind] = listener

    async def track(self, message: LiveMessage, lifetime: timedelta = LIFETIME) -> None:
        """Keep a message up to date. Tracking it again renews its lifetime, and its token if one is given."""
        now = self._clock()
        await self._rows.put(message, now, now + lifetime)
        self._resting.pop((message.kind, message.subject), None)
        self._jobs.wake(_JOB)

    async def messages(self, kind: str, subject: str) -> list[LiveMessage]:
        return await self._rows.of(kind, subject)

    async def forget(self, message_id: int) -> None:
        await self._rows.forget(message_id)

    async def mark_stale(self, kind: str, subjects: Collection[str]) -> None:
        """Have these subjects' messages redrawn. A subject that has none costs nothing more."""
        if subjects and await self._database.write(*self.marking(kind, subjects)):
            self.wake(kind, subjects)

    def marking(self, kind: str, subjects: Collection[str]) -> Write:
        return self._rows.marking(kind, subjects)

    def wake(self, kind: str, subjects: Collection[str]) -> None:
        """Say that a `marking` has been committed."""
        # The job looks again anyway when a rest ends, which spares most taps a query.
        now = self._clock()
        if any(self._resting.get((kind, subject), now) <= now for subject in subjects):
            self._jobs.wake(_JOB)

    async def drop_token(self, message: LiveMessage) -> None:
        await self._rows.drop_token(message)

    async def stop(self, seconds: float) -> None:
        """Let the edits under way end. One that is cut short is made again when its claim runs out."""
        if self._editing:
            for late in (await asyncio.wait(self._editing, timeout=seconds))[1]:
                late.cancel()

    async def _edit_what_is_due(self) -> datetime:
        now, kinds = self._clock(), sorted(self._kinds, key=lambda kind: self._kinds[kind].pace)
        outlook = await self._rows.outlook(kinds, now, now + _LONGEST_REST)
        known = min(now, self._witness.earliest())
        expiry = min(filter(None, (outlook["token_expires_at"], outlook["forget_at"], known + LIFETIME)))
        if expiry <= known:
            await self._rows.forget_expired(known)
            return now
        expiry += now - known
        room = max(EDITS_PER_SECOND - outlook["begun"], 0)
        if outlook["due"] and room:
            for message in await self._rows.claim(kinds, room, now, now + _LONGEST_REST, now + LEASE):
                self._resting[message.kind, message.subject] = now + self._kinds[message.kind].pace
                task = asyncio.create_task(self._edit(message, now))
                self._editing.add(task)
                task.add_done_callback(self._editing.discard)
        again = now + (SECOND if outlook["due"] > room else LEASE) if outlook["due"] else None
        due: datetime = min(filter(None, (expiry, outlook["free_at"], again)))
        return due

    async def _edit(self, message: LiveMessage, began: datetime) -> None:
        try:
            try:
                async with asyncio.timeout(_EDIT_SECONDS):
                    outcome = await self._kinds[message.kind].edit(message)
            except TimeoutError:
                outcome = Edit.LATER
            await self._conclude(message, began, outcome)
        except Exception:
            log.exception("Could not redraw the %s %s", message.kind, message.subject)
        self._jobs.wake(_JOB)

    async def _conclude(self, message: LiveMessage, began: datetime, outcome: Edit) -> None:
        listener = self._listeners.get(message.kind)
        if listener and outcome in (Edit.BARRED, Edit.GONE, Edit.CHANNEL_GONE):
            await listener(message, outcome)
        if outcome in (Edit.GONE, Edit.CHANNEL_GONE):
            return await self.forget(message.message_id)
        rest = self._kinds[message.kind].pace
        if outcome is Edit.LATER:
            rest = max(rest, _AFTER_FAILURE)
        elif outcome is Edit.BARRED and message.by_channel:
            rest = max(rest, _AFTER_REFUSAL)
        await self._rows.release(
            message, began + rest, settled=outcome is not Edit.LATER, last=outcome is Edit.FINAL
        )
