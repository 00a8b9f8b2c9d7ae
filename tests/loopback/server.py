"""A small Discord on 127.0.0.1: the REST routes that the bot uses, and ways to make them fail."""

import asyncio
import json
import re
import time
from collections import defaultdict, deque
from email.utils import formatdate
from typing import NamedTuple

from aiohttp import web
from cachetools import TTLCache

from tests.loopback import payloads
from tests.loopback.application import edited
from tests.loopback.gateway import Gateway
from tests.loopback.guard import HOST
from tests.loopback.interactions import Interaction, Message
from tests.loopback.limits import MAX_UPLOAD, ApiError, check_commands

_TOKEN_SECONDS = 15 * 60
_ENTRY_POINT = 4
# Discord publishes no figure. This is the one that its headers are reported to give for a channel.
_EDITS, _EDIT_WINDOW_SECONDS = 5, 5


class Fault(NamedTuple):
    """What becomes of one answer or post. Without a status, its connection is cut."""

    status: int | None = None
    code: int = 0
    lands: bool = False
    """Whether the request takes effect all the same."""
    message: str = "A fault that the test asked for"
    retry_after: float = 0.3
    is_global: bool = False


class Discord:
    def __init__(self, servers=2):
        self.servers = [payloads.server_id(number) for number in range(servers)]
        self.gateway = Gateway(self.servers)
        self.application = payloads.application()
        self.application_edits = []
        """The body of each request to edit the application."""
        self.takes_plain_description = False
        self.commands = {}
        self.posts = []
        self._nonces = {}
        self.invalid = []
        """Why each invalid request was rejected."""
        self.faults = deque()
        """One for each of the next answers or posts, or None for one that goes well."""
        self.delay = 0.0
        """Seconds that an answer or a post spends on its way here."""
        self.on_their_way = 0
        self.on_edit = lambda _message: None
        """Called after each edit that answers no tap."""
        self.edits_refused = 0
        self._edit_times = defaultdict(lambda: deque(maxlen=_EDITS))
        self._interactions = TTLCache(100_000, _TOKEN_SECONDS)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._as_discord], client_max_size=2 * MAX_UPLOAD)
        webhook = f"/api/webhooks/{payloads.BOT_ID}/{{token}}"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/api/users/@me", _always(payloads.user(payloads.BOT_ID))),
                web.get("/api/oauth2/applications/@me", _always(self.application)),
                web.get("/api/applications/@me", _always(self.application)),
                web.patch("/api/applications/@me", self._edit_application),
                web.get(f"/api/applications/{payloads.BOT_ID}/commands", self._list_commands),
                web.put(f"/api/applications/{payloads.BOT_ID}/commands", self._sync),
                web.post("/api/channels/{channel}/messages", self._post),
                web.post("/api/interactions/{id}/{token}/callback", self._respond),
                web.post(webhook, self._answer(Interaction.follow_up)),
                web.patch(f"{webhook}/messages/@original", self._edit_original),
                web.get(f"{webhook}/messages/@original", self._answer(Interaction.get_original)),
                web.patch(f"{webhook}/messages/{{message}}", self._edit),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
                web.delete(f"{webhook}/messages/@original", self._answer(Interaction.delete_original)),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def forget_nonces(self):
        self._nonces.clear()

    def command(self, server, player, name, **options):
        assert name in self.commands, f"/{name} was never synced"
        given = [payloads.option(*option) for option in options.items()]
        data = {"id": self.commands[name]["id"], "name": name, "type": 1, "options": given}
        return self._send(Interaction(server), server, player, type=2, data=data)

    def click(self, server, player, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._send(
            Interaction(server, message), server, player, type=3, data=data, message=message.payload()
        )

    def _send(self, interaction, server, player, **fields):
        self._interactions[interaction.token] = interaction
        event = payloads.interaction(interaction.id, interaction.token, server, player) | fields
        self.gateway.session_of(server).dispatch("INTERACTION_CREATE", event)
        return interaction

    @web.middleware
    async def _as_discord(self, request, handler):
        if request.path == "/gateway":
            return await handler(request)
        try:
            authorised = request.headers.get("Authorization") == f"Bot {payloads.TOKEN}"
            if not (authorised or "token" in request.match_info):
                raise ApiError(401, 0, "401: Unauthorized")
            result = await handler(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot died while it was sending.
        except ApiError as error:
            if error.code == 50035:
                self.invalid.append(str(error))
            body = {"code": error.code, "message": str(error), "retry_after": 0.3} | error.more
            return _json(body, error.status)
        return web.Response(status=204, headers=_date()) if result is None else _json(result)

    async def _edit_application(self, request):
        self.application_edits.append(body := await request.json())

        def edit():
            self.application |= edited(self.application, body, plain_description=self.takes_plain_description)
            return self.application

        return await self._with_trouble(request, edit)

    async def _list_commands(self, _request):
        return list(self.commands.values())

    async def _sync(self, request):
        commands = await request.json()
        if _entry_points(self.commands.values()) - _entry_points(commands):
            raise ApiError(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
        check_commands([command for command in commands if command["type"] != _ENTRY_POINT])
        usual = {"application_id": str(payloads.BOT_ID), "description": ""}
        self.commands = {new["name"]: usual | new | {"id": str(payloads.snowflake())} for new in commands}
        return list(self.commands.values())

    async def _post(self, request):
        body, uploads = await _read(request)

        def post():
            nonce = body["nonce"] if body.get("enforce_nonce") else object()
            if nonce not in self._nonces:
                self._nonces[nonce] = Message(int(request.match_info["channel"])).write(body, uploads)
                self.posts.append(self._nonces[nonce])
            return self._nonces[nonce].payload()

        return await self._with_trouble(request, post)

    async def _edit(self, request):
        """Edit a message by its id, through a token or as a member of its channel."""
        body, uploads = await _read(request)
        token, message = request.match_info.get("token"), Message.sent.get(int(request.match_info["message"]))
        if token and token not in self._interactions:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        reachable = (
            message in self._interactions[token].own_messages if token else message and not message.private
        )
        if not (reachable and message and not message.deleted):
            raise ApiError(404, 10008, "Unknown Message")
        return await self._edit_unasked(request, message, body, uploads)

    async def _edit_original(self, request):
        interaction = self._interactions.get(request.match_info["token"])
        if not (interaction and interaction.answer and not interaction.original.deleted):
            return await self._answer(Interaction.edit_original)(request)
        return await self._edit_unasked(request, interaction.original, *await _read(request))

    async def _edit_unasked(self, request, message, body, uploads):
        # A public message counts against its channel on both routes, which is the stricter reading of what
        # Discord leaves open. Only a token reaches a private one, and Discord gives a token its own limit.
        recent, now = self._edit_times[message.id if message.private else message.channel], time.monotonic()
        if len(recent) == recent.maxlen and now - recent[0] < _EDIT_WINDOW_SECONDS:
            self.edits_refused += 1
            raise ApiError(429, 0, "You are being rate limited.")
        recent.append(now)

        def edit():
            self.on_edit(message.write(body, uploads))
            return message.payload()

        return await self._with_trouble(request, edit)

    async def _respond(self, request):
        response = await self._answer(Interaction.respond)(request)
        return response if request.query.get("with_response") else None

    def _answer(self, act):
        async def handle(request):
            content = await _read(request) if request.can_read_body else ()
            interaction = self._interactions.get(request.match_info["token"])
            if interaction is None:
                raise ApiError(401, 50027, "Invalid Webhook Token")
            return await self._with_trouble(request, lambda: act(interaction, *content))

        return handle

    async def _with_trouble(self, request, act):
        self.on_their_way += 1
        await asyncio.sleep(self.delay)
        self.on_their_way -= 1
        if not (fault := self.faults and self.faults.popleft()):
            return act()
        if fault.lands:
            act()
        if fault.status is None:
            request.transport.abort()
        more = {"retry_after": fault.retry_after, "global": fault.is_global}
        raise ApiError(fault.status or 500, fault.code, fault.message, **more)


def _entry_points(commands):
    return {command["name"] for command in commands if command["type"] == _ENTRY_POINT}


def _always(result):
    async def handle(_request):
        return result

    return handle


async def _read(request):
    """Return a request's JSON and its uploads by name."""
    if request.content_type != "multipart/form-data":
        return await request.json(), {}
    boundary = request.headers["Content-Type"].partition("boundary=")[2].encode()
    parts = {}
    for part in (b"\r\n" + await request.read()).split(b"\r\n--" + boundary)[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        named = re.search(rb'filename="(.*?)"', headers)
        parts[named and named[1].decode()] = content
    return json.loads(parts.pop(None)), parts


def _json(result, status=200):
    # discord.py reads JSON only under this exact type, and takes a 429 without Via for a Cloudflare ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"} | _date()
    return web.Response(body=json.dumps(result).encode(), status=status, headers=headers)


def _date():
    return {"Date": formatdate(payloads.Clock.now(), usegmt=True)}
