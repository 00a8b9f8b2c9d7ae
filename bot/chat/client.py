"""The Discord client: commands, events and the daily round."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.core.dispatch import Dispatcher
from bot.chat.core.reply import Reply
from bot.chat.features.advice import buttons  # noqa: F401 (importing a module registers its buttons)
from bot.chat.features.daily import commands as daily
from bot.chat.features.daily.post import send_due_posts
from bot.chat.features.learning import how_to_play
from bot.chat.features.playing import buttons as playing
from bot.chat.features.practice import starting
from bot.chat.features.preferences import settings as preferences
from bot.chat.features.privacy import data as privacy
from bot.chat.features.setup import commands as server_setup
from bot.chat.features.standings import leaderboard, stats
from bot.play.services import Services

COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (
    starting.play,
    playing.type_move,
    playing.resume,
    how_to_play.rules,
    daily.daily,
    leaderboard.leaderboard,
    stats.stats,
    preferences.settings,
    server_setup.set_up,
    privacy.privacy,
)

# Docker kills after 10 seconds; the rest is for closing the gateway and the database.
DRAIN_SECONDS = 6
RETRY_SECONDS = 60
IDENTIFY_SECONDS = 5

log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree["Bot"]):
    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError
    ) -> None:
        """Send what fails before a command's callback down the same path as what fails in it."""

        async def fail(_reply: Reply) -> None:
            raise error

        await self.client.dispatcher.answer(interaction, fail)


class Bot(discord.AutoShardedClient):
    def __init__(self, services: Services, shard_count: int, shard_ids: list[int]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count,
            shard_ids=shard_ids,
        )
        self.dispatcher = Dispatcher(services)
        self.tree = _Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self._services = services
        # An open socket is not enough: no tap arrives until Discord has taken the session back.
        self._shards_down: set[int] = set()
        self._rounds: asyncio.Task[None] | None = None
        self._stopping: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self.is_ready() and not self._shards_down

    async def setup_hook(self) -> None:
        await self._services.open()
        # Commands are global, so one process is enough to sync them.
        if 0 in (self.shard_ids or ()):
            await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=server_setup.PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)
        self._rounds = asyncio.create_task(self._daily_rounds())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Take turns with the other processes: Discord allows one new session every five seconds."""
        if self.shard_count == 1:
            return await super().before_identify_hook(shard_id, initial=initial)
        while not await self._services.take_turn("identify", IDENTIFY_SECONDS):
            await asyncio.sleep(0.5)

    async def close(self) -> None:
        """Finish the taps under way, then close the gateway, the solver and the database."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Not a DynamicItem: discord.py drops a click unanswered if the message has been edited since.
        if interaction.type is discord.InteractionType.component:
            await self.dispatcher.click(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers, shards %s", self.user, len(self.guilds), self.shard_ids)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._services.servers.set_present(guild.id, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._services.servers.set_present(guild.id, False)

    async def _daily_rounds(self) -> None:
        """Once at the start, which catches up on downtime, and then at each day's close."""
        await self.wait_until_ready()
        while True:
            wait: float = RETRY_SECONDS
            try:
                await self._services.servers.catch_up(
                    lambda server_id: self.get_guild(server_id) is not None,
                    is_ours=lambda server_id: (server_id >> 22) % self.shard_count in (self.shard_ids or ()),
                )
                calendar = await self._services.days.calendar()
                self._services.work_ahead(calendar)
                posted = await send_due_posts(self, self._services, calendar)
                await self._services.forget_expired()
                if posted:
                    wait = (calendar.next_close - self._services.clock()).total_seconds()
            except Exception:
                log.exception("The daily round failed; trying again in %d seconds", wait)
            await asyncio.sleep(wait)

    async def _stop(self) -> None:
        self.dispatcher.gate.close()
        if self._rounds:
            self._rounds.cancel()
        await self.dispatcher.drain(DRAIN_SECONDS - 2, give_up=False)
        # Whoever still waits for the solver now hears that it is busy.
        await self._services.stop_work()
        await self.dispatcher.drain(2)
        # Taps that came meanwhile are being told of the restart. Once no more can come, let that finish.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.dispatcher.drain(1)
        if self._rounds:
            await asyncio.wait([self._rounds], timeout=DRAIN_SECONDS)
        await super().close()
        await self._services.store.database.close()
