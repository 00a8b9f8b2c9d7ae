"""Messages, and the rules by which an interaction may be answered."""

import asyncio
import contextlib
import time
from typing import ClassVar
from weakref import WeakValueDictionary

from tests.loopback import payloads
from tests.loopback.limits import (
    BUTTON,
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    ApiError,
    check_message,
    require,
    walk,
)

DEADLINE_SECONDS = 3
NEW_MESSAGE, THINKING, DEFERRED_EDIT, EDIT = 4, 5, 6, 7


class Message:
    sent: ClassVar = WeakValueDictionary()
    """By id, for as long as a test or an interaction holds it."""

    def __init__(self, channel, flags=0):
        self.id = payloads.snowflake()
        self.channel = channel
        self.flags = flags
        self.content = ""
        self.components = []
        self.files = {}
        self.deleted = False
        self.sent[self.id] = self

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        return self.content + "\n".join(
            part["content"] for part in walk(self.components) if "content" in part
        )

    @property
    def buttons(self):
        """The ids of the buttons that can be tapped."""
        parts = walk(self.components)
        return [part["custom_id"] for part in parts if part["type"] == BUTTON and not part.get("disabled")]

    def write(self, body, uploads):
        """Who sees a message is fixed, V2 is for good, and old files stay unless a list leaves them out."""
        flags = self.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        files = uploads if "attachments" in body else self.files | uploads
        content = body.get("content", self.content) or ""
        check_message(body | {"content": content}, flags, files)
        self.content = content
        self.flags, self.components, self.files = flags, body.get("components", []), files
        return self

    def payload(self):
        return payloads.message(self.id, self.channel, self.flags, self.components)


class Interaction:
    def __init__(self, server, clicked=None):
        self.id = payloads.snowflake()
        self.token = f"interaction-token-{self.id}"
        self.clicked = clicked
        self.first_response = None
        self.acknowledged_after = self.answered_after = None
        self.original = None
        self.own_messages = []
        """Those that were made with its token, and so can be edited by their id."""
        self.answer = None
        """The message that the bot sent or edited, once there is one."""
        self._channel = payloads.channel_id(server)
        self._sent_at = time.monotonic()
        self._answered = asyncio.Event()

    @property
    def age(self):
        return time.monotonic() - self._sent_at

    @property
    def deferred(self):
        return self.first_response in (THINKING, DEFERRED_EDIT)

    async def outcome(self, patience=180):
        """Return the answer, or None where a player would be told that the interaction failed."""
        # Not wait_for, which can swallow a cancellation that comes together with the answer.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE_SECONDS - self.age):
                await self._answered.wait()
        if self.first_response:
            async with asyncio.timeout(patience):
                await self._answered.wait()
        return self.answer

    def respond(self, body, uploads):
        kind, data, age = body["type"], body.get("data") or {}, self.age
        if self.first_response:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if age > DEADLINE_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        require(kind in (NEW_MESSAGE, THINKING, DEFERRED_EDIT, EDIT), "a known type of response")
        require(self.clicked or kind in (NEW_MESSAGE, THINKING), "only a click has a message to edit")
        if kind == THINKING:
            require(not data.get("flags", 0) & ~EPHEMERAL, "a deferral takes only the ephemeral flag")
            self.original = Message(self._channel, data.get("flags", 0) | LOADING)
        else:
            self.original = self._new_message(data) if kind == NEW_MESSAGE else self.clicked
        if kind in (NEW_MESSAGE, EDIT):
            self._deliver(self.original.write(data, uploads))
        self.first_response, self.acknowledged_after = kind, age
        resource = {"type": kind} | ({"message": self.answer.payload()} if self.answer else {})
        return {"interaction": {"id": str(self.id), "type": 3 if self.clicked else 2}, "resource": resource}

    def edit_original(self, body, uploads):
        return self._deliver(self._existing_original().write(body, uploads)).payload()

    def get_original(self):
        return self._existing_original().payload()

    def delete_original(self):
        self._existing_original().deleted = True

    def follow_up(self, body, uploads):
        self._require_response()
        # The first follow-up takes the place of "thinking", and with it who may see it.
        # That fails if it was deleted while it was still thinking.
        if self.original.flags & LOADING:
            return self.edit_original(body, uploads)
        return self._deliver(self._new_message(body).write(body, uploads)).payload()

    def _new_message(self, body):
        self.own_messages.append(Message(self._channel, (body.get("flags") or 0) & EPHEMERAL))
        return self.own_messages[-1]

    def _require_response(self):
        if not self.first_response:
            raise ApiError(404, 10015, "Unknown Webhook")

    def _existing_original(self):
        self._require_response()
        if self.original.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return self.original

    def _deliver(self, message):
        # The bot fills "thinking" with these words when the answer has to come as a follow-up.
        if message.text != "One moment…":
            self.answer, self.answered_after = message, self.age
            self._answered.set()
        return message
