"""One interaction, answered inside Discord's three seconds however long the work takes."""

import asyncio
from enum import Enum, auto

import discord

from bot.chat.screen import Screen
from bot.chat.words import one_line
from bot.play.refusals import RefusalError
from bot.play.services import Services
from bot.storage.records import Member

# The clicked message is gone, or may no longer be edited: too many edits, or a closed thread.
_CANNOT_EDIT = {10008, 30046, 50083, 160005}


class _Promise(Enum):
    """What a deferral told Discord to expect."""

    EDIT = auto()
    PUBLIC = auto()
    PRIVATE = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction, play: Services) -> None:
        self.interaction = interaction
        self.play = play
        self.player_id = interaction.user.id
        self.likely_private = True
        """A command's guess at its answer, in case it must defer before it knows."""
        # `is_done()` stays false while a request is on its way, so it cannot keep two answers apart.
        self._turn = asyncio.Lock()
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
            if self.interaction.response.is_done():
                return
            if self.interaction.message and not new_message:
                await self.interaction.response.defer()
                self._promise = _Promise.EDIT
            else:
                await self.interaction.response.defer(thinking=True, ephemeral=self.likely_private)
                self._promise = _Promise.PRIVATE if self.likely_private else _Promise.PUBLIC

    async def send(self, screen: Screen, *, private: bool = True) -> None:
        """Answer with a new message."""
        interaction = self.interaction
        async with self._turn:
            if not interaction.response.is_done():
                await interaction.response.send_message(
                    view=screen.view(), files=screen.files(), ephemeral=private
                )
            elif self._promise is (_Promise.PRIVATE if private else _Promise.PUBLIC):
                await interaction.edit_original_response(view=screen.view(), attachments=screen.files())
            else:
                # Who sees a deferred message is fixed, and a follow-up would take its place.
                if self._promise in (_Promise.PRIVATE, _Promise.PUBLIC):
                    await interaction.delete_original_response()
                    self._promise = None
                await interaction.followup.send(view=screen.view(), files=screen.files(), ephemeral=private)
            self._promise = None

    async def show(self, screen: Screen, *, private: bool = True) -> None:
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
        interaction = self.interaction
        async with self._turn:
            done = interaction.response.is_done()
            edit = interaction.edit_original_response if done else interaction.response.edit_message
            # Always the full list of files, or old boards pile up on the message.
            await edit(view=screen.view(), attachments=screen.files())
