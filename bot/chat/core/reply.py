"""One interaction, answered inside Discord's three seconds however long the work takes."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from enum import Enum, auto
from typing import Any, cast

import aiohttp
import discord

from bot.chat.core.ids import ANYWAY, REPEAT
from bot.chat.core.quirks import SERVER_ERRORS, TOO_MANY_EDITS, edit_tapped, raising_at_once
from bot.chat.core.refusals import WordedError
from bot.chat.core.screen import Audience, Notice, Screen
from bot.chat.core.words import person_name
from bot.language import _, current, language_for, speaking
from bot.play.game.spoilers import Onlooker
from bot.play.services import Services
from bot.storage.outbox.records import Errand, Route
from bot.storage.people.records import Member, Preferences

# The clicked message is gone, or may no longer be edited: too many edits, or a closed thread.
_CANNOT_EDIT = {10008, TOO_MANY_EDITS, 50083, 160005}
_ALREADY_ACKNOWLEDGED = 40060
# An interaction's token lasts 15 minutes. We stop using it a little earlier, so that an edit arrives in time.
_TOKEN_LIFE = timedelta(minutes=14, seconds=45)
# The seconds to wait between tries of a failed request. Six tries fit within Discord's three seconds for a
# first response. The longer pauses only help later edits, which have no such deadline.
_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4

_Request = Callable[[], Awaitable[object]]


class _Promise(Enum):
    """What a deferral told Discord to expect."""

    EDIT = auto()
    PUBLIC = auto()
    PRIVATE = auto()


def known_language(guild: discord.Guild | None, locale: discord.Locale | None) -> str | None:
    """Return the language that Discord knows for a server, if any.

    Only a Community server can set one, and Discord reports American English for all the others. An
    interaction brings the server's features even where the bot is not a member.
    """
    if guild and locale and (locale is not discord.Locale.american_english or "COMMUNITY" in guild.features):
        return language_for(locale)
    return None


class Reply:
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        self.interaction = interaction
        self.services = services
        self.player_id = interaction.user.id
        self.preferences = Preferences(self.player_id)
        self.likely_private = True
        """Whether a deferral is private.

        A command sets this early, since it may be deferred before it has its answer, and a deferral fixes who
        sees the message.
        """
        # We track the first response ourselves. discord.py's `is_done()` stays false while the request is on
        # its way, and also after a request that reached Discord but seemed to fail.
        self._one_at_a_time = asyncio.Lock()
        self._acknowledged = False
        self._original: discord.Message | None = None
        self._follow_ups: list[discord.Message] = []
        self._promise: _Promise | None = None
        self._adopted_language: str | None = None

    async def meet_player(self) -> None:
        self.preferences = await self.services.players.preferences(self.player_id)
        seen = language_for(self.interaction.locale)
        if seen != language_for(self.preferences.seen_language):
            await self.change_preferences(seen_language=seen)
        if member := self.member:
            await self.services.servers.see(member, self._known_language)
            if joined_at := getattr(self.interaction.user, "joined_at", None):
                await self.services.roles.see(member.server_id, self.player_id, joined_at)

    @property
    def language(self) -> str:
        return language_for(self.preferences.language, self.interaction.locale)

    @property
    def _known_language(self) -> str | None:
        return known_language(self.interaction.guild, self.interaction.guild_locale)

    @property
    def default_language_of_all(self) -> str:
        """What everyone reads unless an admin has chosen: the server's language, or else the caller's."""
        return self._adopted_language or self._known_language or self.language

    async def language_of_all(self) -> str:
        """Return the language for a message that everyone reads."""
        server_id = self.interaction.guild_id
        chosen = (await self.services.servers.get(server_id)).language if server_id else None
        return language_for(chosen, self.default_language_of_all)

    async def adopt_language(self, kind: str, subject: str) -> None:
        """Speak to all as a live message already does, so that it keeps its language whoever taps it."""
        if not self.on_private_message and (errand := await self.services.outbox.get(kind, subject)):
            self._adopted_language = errand.language

    @contextlib.asynccontextmanager
    async def speaking_to_all(self) -> AsyncIterator[None]:
        with speaking(await self.language_of_all()):
            yield

    async def change_preferences(self, **changes: Any) -> None:
        await self.services.players.change(self.player_id, **changes)
        self.preferences = dataclasses.replace(self.preferences, **changes)

    @property
    def custom_id(self) -> str:
        return str(dict(self.interaction.data or {}).get("custom_id", ""))

    @property
    def choices(self) -> list[str]:
        """What was chosen from a menu."""
        return list(cast(dict[str, Any], self.interaction.data or {}).get("values", ()))

    @property
    def request_id(self) -> str:
        """An id for a button that repeats this tap or choice."""
        return ":".join([self.custom_id.partition(REPEAT)[0], *self.choices])

    @property
    def onlooker(self) -> Onlooker:
        return Onlooker(self.player_id, insists=ANYWAY in self.custom_id)

    @property
    def tap(self) -> str | None:
        """A key that is the same for every tap on this button of this message, to detect a double tap."""
        return f"{self.interaction.message.id} {self.custom_id}" if self.interaction.message else None

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def server_id(self) -> int | None:
        """The server's id, or None unless the app is installed in that server.

        A player who has installed the app on their own account can also use it in servers that do not have
        it.
        """
        interaction, server_id = self.interaction, self.interaction.guild_id
        if server_id and (interaction.is_guild_integration() or self.services.link.has_bot(server_id)):
            return server_id
        return None

    @property
    def bot_is_in_channel(self) -> bool:
        """Whether this is a server that has the bot user, or the bot's own DM."""
        if self.interaction.guild_id:
            return self.interaction.client.get_guild(self.interaction.guild_id) is not None
        return not self.interaction.context.private_channel

    @property
    def name(self) -> str:
        return person_name(self.interaction.user)

    @property
    def member(self) -> Member | None:
        server_id, username = self.server_id, self.interaction.user.name
        return Member(server_id, self.player_id, self.name, username=username) if server_id else None

    def require_server(self) -> int:
        if self.server_id:
            return self.server_id
        if self.interaction.guild_id:
            raise WordedError(
                _(
                    "That needs the bot in this server. An admin can tap my name and choose Add App. "
                    "Until then, {/play}, {/daily} and {/stats} work here."
                )
            )
        raise WordedError(_("That only works in a server. Your own results are in {/stats}."))

    async def boards_are_private(self) -> bool:
        """Whether practice boards are private: after a tap on a private message, or by a server's setting."""
        if self.on_private_message:
            return True
        server_id = self.server_id
        return server_id is not None and (await self.services.servers.get(server_id)).private_practice

    async def defer(self, *, new_message: bool = False) -> None:
        """Acknowledge now and answer later. It does nothing once there is an answer."""
        async with self._one_at_a_time:
            if self._acknowledged:
                return
            thinking = new_message or not self.interaction.message
            private = thinking and self.likely_private
            # Noted first, since a deferral can arrive although its request seems to fail.
            self._promise = _Promise.PRIVATE if private else _Promise.PUBLIC if thinking else _Promise.EDIT
            await self._respond(lambda: self.interaction.response.defer(thinking=thinking, ephemeral=private))
            if not thinking:
                self._original = self.interaction.message

    async def send(self, screen: Screen) -> discord.Message | None:
        """Answer with a new message. Return it, or None if Discord's response to the request was lost."""
        interaction, private = self.interaction, screen.audience is Audience.PLAYER
        if screen.audience is Audience.ONLOOKERS:
            private = await self.boards_are_private()
        async with self._one_at_a_time:
            if await self._answer_at_once(
                lambda: interaction.response.send_message(**screen.as_new(), ephemeral=private)
            ):
                return self._original
            if self._promise is (_Promise.PRIVATE if private else _Promise.PUBLIC):
                await self._edit_original(screen)
                return self._original
            # If we deferred publicly and the answer is private, or the reverse, the answer must be a
            # follow-up. Discord would turn that follow-up into the deferred message while that is still
            # empty, and refuse it if that were deleted. So fill the deferred message, follow up, and then
            # delete it.
            if misplaced := self._promise in (_Promise.PRIVATE, _Promise.PUBLIC):
                await self._edit_original(Screen([_("One moment…")]))
            sent = _message_in(
                await _persist(lambda: interaction.followup.send(**screen.as_new(), ephemeral=private))
            )
            self._follow_ups += filter(None, [sent])
            if misplaced:
                with contextlib.suppress(discord.NotFound):
                    await _persist(interaction.delete_original_response)
            return sent

    async def notify(self, notice: Notice, *users: discord.abc.Snowflake) -> None:
        """Ping people in a follow-up.

        Call this after the answer: a follow-up that comes straight after a deferral only edits the deferred
        message, and an edit pings nobody.
        """
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        await _persist(lambda: self.interaction.followup.send(**notice.as_new(), allowed_mentions=mentions))

    def errand_for(self, message: discord.Message, kind: str, subject: str, lifetime: timedelta) -> Errand:
        """Describe a message that was sent or tapped here, for the outbox to keep up to date."""
        interaction, shared = self.interaction, self.interaction.guild_id and not message.flags.ephemeral
        errand = Errand(
            kind=kind,
            subject=subject,
            server_id=interaction.guild_id if shared else None,
            forget_at=self.services.clock() + lifetime,
            channel_id=interaction.channel_id,
            message_id=message.id,
            route=Route.FOLLOW_UP if message in self._follow_ups else Route.ORIGINAL,
            by_channel=self.bot_is_in_channel and not message.flags.ephemeral,
            language=current() if message.flags.ephemeral else self.default_language_of_all,
        )
        # An interaction's token can edit only the messages that answered that interaction. The tapped message
        # counts as one only if we answered the tap by editing it.
        if message not in (self._original, *self._follow_ups):
            return errand
        return dataclasses.replace(
            errand, token=interaction.token, token_expires_at=interaction.created_at + _TOKEN_LIFE
        )

    async def replace(self, screen: Screen) -> discord.Message | None:
        """Replace the clicked message. After a command, or if that would make it public, send a new one."""
        if self.interaction.message and (self.on_private_message or screen.audience is not Audience.PLAYER):
            try:
                await self._edit(screen)
                return self._original
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
                screen = dataclasses.replace(screen, audience=Audience.PLAYER)
        return await self.send(screen)

    async def _edit(self, screen: Screen) -> None:
        async with self._one_at_a_time:
            if not await self._answer_at_once(lambda: edit_tapped(self.interaction, **screen.as_edit())):
                await self._edit_original(screen)

    async def _edit_original(self, screen: Screen) -> None:
        self._original = _message_in(
            await _persist(lambda: self.interaction.edit_original_response(**screen.as_edit()))
        )
        self._promise = None

    async def _answer_at_once(self, request: _Request) -> bool:
        """Send `request` as the interaction's first response. Return False if it has had one already."""
        if self._acknowledged:
            return False
        if not await self._respond(request) and self._promise:
            return False
        self._promise = None
        return True

    async def _respond(self, request: _Request) -> bool:
        """Return False if an earlier request, which seemed to fail, turns out to have arrived."""
        try:
            self._original = _message_in(await _persist(request))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged = True
        return True


def _message_in(answer: object) -> discord.Message | None:
    found = answer.resource if isinstance(answer, discord.InteractionCallbackResponse) else answer
    return found if isinstance(found, discord.Message) else None


async def _persist(request: _Request) -> object:
    """Repeat a request through cut connections and server errors, sooner than discord.py would."""
    with raising_at_once(*SERVER_ERRORS):
        for pause in _PAUSES:
            try:
                return await request()
            except discord.HTTPException as error:
                if error.status not in SERVER_ERRORS:
                    raise
            except aiohttp.ClientConnectionError:
                pass
            await asyncio.sleep(pause)
        return await request()
