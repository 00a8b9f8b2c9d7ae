"""Discord's gateway: sessions that identify, heartbeat, get events and resume."""

import asyncio
import contextlib
import json
import time
import zlib
from collections import deque
from email.utils import formatdate

from aiohttp import WSMsgType, web

from tests.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Connection:
    def __init__(self, request, socket):
        self.transport = request.transport
        self._socket = socket
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None
        self._outbox = asyncio.Queue()

    def send(self, op, data=None, **more):
        self._outbox.put_nowait(json.dumps({"op": op, "d": data, **more}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while text := await self._outbox.get():
                if self._zlib:
                    packed = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                    await self._socket.send_bytes(packed)
                else:
                    await self._socket.send_str(text)


class Session:
    def __init__(self, connection):
        self.id = str(payloads.snowflake())
        self.connection = connection
        self._sequence = 0
        self._recent = deque(maxlen=200)

    def dispatch(self, name, data):
        self._sequence += 1
        self._recent.append((self._sequence, name, data))
        self.connection.send(DISPATCH, data, t=name, s=self._sequence)

    def resume(self, connection, last_seen):
        self.connection = connection
        for sequence, name, data in self._recent:
            if sequence > last_seen:
                connection.send(DISPATCH, data, t=name, s=sequence)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, servers):
        self.servers = servers
        self.sessions = {}
        """The latest session of each shard."""
        self.identified_at = []
        self.resumes = 0
        self.refusal = None
        """A close code with which to answer IDENTIFY."""
        self.answering = asyncio.Event()
        """While it is clear, what the bot sends waits for its answer."""
        self.answering.set()
        self._shard_count = 1

    def session_of(self, server):
        return self.sessions[(server >> 22) % self._shard_count]

    def drop(self, *, resumable=True):
        """Cut every connection without a goodbye."""
        for session in self.sessions.values():
            session.connection.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse()
        socket.headers["Date"] = formatdate(payloads.Clock.now(), usegmt=True)
        await socket.prepare(request)
        connection = Connection(request, socket)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                if code := await self._receive(connection, frame.json(), request.url.with_query(None)):
                    await socket.close(code=code)
        finally:
            writer.cancel()
        return socket

    async def _receive(self, connection, frame, url):
        """Return a close code if the frame earns one."""
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            return connection.send(ACK)
        if op not in (IDENTIFY, RESUME):
            return 4001
        if op == IDENTIFY:
            self.identified_at.append(time.monotonic())
        await self.answering.wait()
        if data["token"] != payloads.TOKEN:
            return 4004
        if op == IDENTIFY:
            return self.refusal or self._identify(connection, data, url)
        for session in self.sessions.values():
            if session.id == data["session_id"]:
                self.resumes += 1
                return session.resume(connection, data["seq"])
        return connection.send(INVALID_SESSION, False)

    def _identify(self, connection, data, url):
        shard, count = data.get("shard", (0, 1))
        if not 0 <= shard < count:
            return 4010
        if data["intents"] & _PRIVILEGED_INTENTS:
            return 4014
        self._shard_count = count
        session = self.sessions[shard] = Session(connection)
        servers = [server for server in self.servers if (server >> 22) % count == shard]
        ready = {
            "session_id": session.id,
            "resume_gateway_url": str(url.with_scheme("ws")),
            "shard": [shard, count],
            "user": payloads.user(payloads.BOT_ID),
            "application": payloads.application(),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", payloads.server(server))
        return None
