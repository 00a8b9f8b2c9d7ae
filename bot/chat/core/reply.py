"""One interaction, answered inside Discord's three seconds however long the work takes."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from enum import Enum, auto

import aiohttp
import discord

from bot.chat.core.screen import Screen
from bot.chat.core.words import one_line
from bot.play.base.refusals import RefusalError
from bot.play.services import Services
from bot.storage.records import Member

# The clicked message is gone, or may no longer be edited: too many edits, or a closed thread.
_CANNOT_EDIT = {10008, 30046, 50083, 160005}
_ALREADY_ACKNOWLEDGED = 40060

_Request = Callable[[], Awaitable[object]]


class _Promise(Enum):
    """What a deferral told Discord to expect."""

    EDIT = auto()
    PUBLIC = auto()
    PRIVATE = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        self.interaction = interaction
        self.services = services
        self.player_id = interaction.user.id
        self.likely_private = True
        """A command's guess at its answer, in case it must defer before it knows."""
        # `is_done()` stays false while a request is on its way, and after one that only seems to fail.
        self._turn = asyncio.Lock()
        self._acknowledged = False
        self._promise: _Promise | None = None

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def server_id(self) -> int | None:
        """The server, if the bot is a member. Through a user install it is also called where it is not."""
        interaction, server_id = self.interaction, self.interaction.guild_id
        if server_id and (interaction.is_guild_integration() or interaction.client.get_guild(server_id)):
            return server_id
        return None

    @property
    def member(self) -> Member | None:
        name = one_line(self.interaction.user.display_name) or self.interaction.user.name
        return Member(self.server_id, self.player_id, name) if self.server_id else None

    def require_server(self, for_what: str) -> int:
        if self.server_id:
            return self.server_id
        if self.interaction.guild_id:
            raise RefusalError(
                f"{for_what} needs the bot in this server, and it is only on your account. An admin can add "
                "it from its profile, with Add App. Games, /daily and /stats work here as it is."
            )
        raise RefusalError(
            f"{for_what} belongs to a server: use it in one that has the bot. /stats works here."
        )

    async def defer(self, *, new_message: bool = False) -> None:
        """Acknowledge now and answer later. It does nothing once there is an answer."""
        async with self._turn:
            if self._acknowledged:
                return
            thinking = new_message or not self.interaction.message
            private = thinking and self.likely_private
            # Noted first, since a deferral can arrive although its request seems to fail.
            self._promise = _Promise.PRIVATE if private else _Promise.PUBLIC if thinking else _Promise.EDIT
            await self._respond(lambda: self.interaction.response.defer(thinking=thinking, ephemeral=private))

    async def send(self, screen: Screen, *, private: bool = True) -> None:
        """Answer with a new message."""
        interaction = self.interaction
        async with self._turn:
            if await self._answer_at_once(
                lambda: interaction.response.send_message(
                    view=screen.view(), files=screen.files(), ephemeral=private
                )
            ):
                return
            if self._promise is (_Promise.PRIVATE if private else _Promise.PUBLIC):
                await _persist(_editing(interaction.edit_original_response, screen))
            else:
                # Who sees a deferred message is fixed, and a follow-up would take its place.
                if self._promise in (_Promise.PRIVATE, _Promise.PUBLIC):
                    with contextlib.suppress(discord.NotFound):
                        await _persist(interaction.delete_original_response)
                    self._promise = None
                await _persist(
                    lambda: interaction.followup.send(
                        view=screen.view(), files=screen.files(), ephemeral=private
                    )
                )
            self._promise = None

    async def replace(self, screen: Screen, *, private: bool = True) -> None:
        """Replace the clicked message. After a command, or if that would make it public, send a new one."""
        if self.interaction.message and (self.on_private_message or not private):
            try:
                return await self._edit(screen)
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
                private = True
        await self.send(screen, private=private)

    async def _edit(self, screen: Screen) -> None:
        async with self._turn:
            if not await self._answer_at_once(_editing(self.interaction.response.edit_message, screen)):
                await _persist(_editing(self.interaction.edit_original_response, screen))

    async def _answer_at_once(self, request: _Request) -> bool:
        """Make the answer the interaction's one response, unless it has had that already."""
        if self._acknowledged:
            return False
        if not await self._respond(request) and self._promise:
            return False
        self._promise = None
        return True

    async def _respond(self, request: _Request) -> bool:
        """Return False if an earlier request, which seemed to fail, turns out to have arrived."""
        try:
            await _persist(request)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged = True
        return True


def _editing(edit: Callable[..., Awaitable[object]], screen: Screen) -> _Request:
    # Always the full list of files, or old boards pile up on the message.
    return lambda: edit(view=screen.view(), attachments=screen.files())


async def _persist(request: _Request) -> None:
    """Repeat a request once if its connection is cut. discord.py repeats it only after a 429 or a 5xx."""
    try:
        await request()
    except aiohttp.ClientConnectionError:
        await request()
