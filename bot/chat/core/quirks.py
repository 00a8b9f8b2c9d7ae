"""Where discord.py's own way of dealing with Discord does not suit us."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from email.utils import parsedate_to_datetime
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from aiohttp.connector import Connection
from discord import app_commands
from discord.webhook.async_ import async_context, interaction_message_response_params

TOO_MANY_EDITS = 30046
SERVER_ERRORS = range(500, 600)
_ENTRY_POINT_REMOVED = 50240
_ENTRY_POINT = 4

log = logging.getLogger(__name__)
_raised_at_once: ContextVar[Sequence[int]] = ContextVar("statuses raised at once", default=())


class WholeBodyConnector(aiohttp.TCPConnector):
    """Sends an upload in one piece, where aiohttp would write each of its headers and boundaries apart."""

    async def connect(
        self, req: aiohttp.ClientRequest, traces: list[Any], timeout: aiohttp.ClientTimeout
    ) -> Connection:
        if isinstance(form := req.body, aiohttp.MultipartWriter):
            await req.update_body(aiohttp.BytesPayload(await form.as_bytes(), content_type=form.content_type))
        return await super().connect(req, traces, timeout)


@contextmanager
def raising_at_once(*statuses: int) -> Iterator[None]:
    """Have the requests made within raise on these statuses, where discord.py would sleep and try again."""
    before = _raised_at_once.set(statuses)
    try:
        yield
    finally:
        _raised_at_once.reset(before)


class TooFastError(discord.HTTPException):
    """HTTP 429, with what discord.py's own error leaves out."""

    def __init__(self, response: aiohttp.ClientResponse, body: dict[str, Any] | str) -> None:
        super().__init__(response, body)
        # An answer that is not JSON is Cloudflare's, which has banned the whole address for a time.
        facts = body if isinstance(body, dict) else {"global": True}
        self.seconds = float(facts.get("retry_after") or response.headers.get("Retry-After") or 60)
        self.is_global = bool(facts.get("global"))


def watching_answers(hear_the_time: Callable[[datetime, float], None]) -> aiohttp.TraceConfig:
    """Return a hook that sees each of Discord's answers before discord.py does."""

    async def start(_session: object, context: SimpleNamespace, _request: object) -> None:
        context.began = time.monotonic()

    async def end(_session: object, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams) -> None:
        response, wanted = request.response, request.response.status in _raised_at_once.get()
        if date := response.headers.get("Date"):
            # The header is in whole seconds, and a server may reuse it for one more.
            hear_the_time(parsedate_to_datetime(date), time.monotonic() - context.began + 2)
        if response.status == 429:
            error = TooFastError(response, await discord.http.json_or_text(response))
            # On too many edits of an old message, discord.py would sleep while the tap goes unanswered.
            if wanted or error.code == TOO_MANY_EDITS:
                raise error
        elif wanted:
            raise discord.HTTPException(response, await discord.http.json_or_text(response))

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(start)
    trace.on_request_end.append(end)
    return trace


async def edit_tapped(interaction: discord.Interaction, **message: Any) -> discord.Message | None:
    """Answer a tap by editing its message, and return that message as it was.

    discord.py's own way asks Discord to send the new message back, and then parses it.
    """
    route = discord.http.Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    parameters = interaction_message_response_params(
        type=discord.InteractionResponseType.message_update.value,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **message,
    )
    await async_context.get().request(
        route,
        interaction._session,
        payload=parameters.payload,
        multipart=parameters.multipart,
        files=parameters.files,
    )
    return interaction.message


async def edit_original(webhook: discord.Webhook, **message: Any) -> None:
    """Edit an interaction's original message by its token. discord.py offers this only on the interaction."""
    with discord.http.handle_message_parameters(**message) as parameters:
        await async_context.get().edit_original_interaction_response(
            webhook.id,
            webhook.token or "",
            session=webhook.session,
            payload=parameters.payload,
            multipart=parameters.multipart,
            files=parameters.files,
        )


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Replace the application's commands, but for an Entry Point, which Discord forbids leaving out."""
    try:
        await tree.sync()
    except app_commands.CommandSyncFailure as error:
        if tree.translator is None:
            raise
        log.warning("Discord refused the commands' translations, so they stay in English: %s", error)
        await tree.set_translator(None)
        await sync_commands(tree)
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_REMOVED:
            raise
        client, translator = tree.client, tree.translator
        existing = await client.http.get_global_commands(client.application_id)
        ours = [
            await command.get_translated_payload(tree, translator) if translator else command.to_dict(tree)
            for command in tree.get_commands()
        ]
        kept = [command for command in existing if command.get("type") == _ENTRY_POINT]
        await client.http.bulk_upsert_global_commands(client.application_id, [*ours, *kept])


class Membership:
    """Which servers the bot is in. discord.py keeps those that it lost while it had no session."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._stale: dict[int, discord.Guild] = {}
        self._at_disconnect: dict[int, list[discord.Guild]] = {}

    def disconnected(self, shard_id: int) -> None:
        self._at_disconnect[shard_id] = [guild for guild in self._client.guilds if guild.shard_id == shard_id]

    def resumed(self, shard_id: int) -> None:
        self._at_disconnect.pop(shard_id, None)

    def identified(self, shard_id: int) -> None:
        # A new session replaces the object of each server that it lists, and leaves the others as they were.
        guilds = self._at_disconnect.pop(shard_id, ())
        self._stale |= {guild.id: guild for guild in guilds if self._client.get_guild(guild.id) is guild}

    def has_bot(self, server_id: int) -> bool:
        guild = self._client.get_guild(server_id)
        return guild is not None and guild is not self._stale.get(server_id)
