"""The one path that every command and click takes: limits, the deadline, refusals and failures."""

import asyncio
import contextlib
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Protocol, cast

import discord
from discord.app_commands import Choice

from bot.chat.core.gate import Gate
from bot.chat.core.ids import Do, route
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, RED, Button, Screen, button
from bot.chat.core.words import moment, plain
from bot.chat.views.board import show_board
from bot.play.base.refusals import BusyError, NoGameError, NotYoursError, RefusalError, TooManyGamesError
from bot.play.game.games import StaleBoardError
from bot.play.services import Services
from rules import VARIANTS

# Half of Discord's deadline; the other half is for the network and one retry.
DEFER_AFTER_SECONDS = 1.5
# The interaction is late or expired: nothing more can be said through it.
_UNANSWERABLE = {10062, 10015, 50027}

log = logging.getLogger(__name__)
P = ParamSpec("P")
Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.gate = Gate()
        self._under_way: set[asyncio.Task[Any] | None] = set()

    async def click(self, interaction: discord.Interaction) -> None:
        async def act(reply: Reply) -> None:
            data = cast(dict[str, Any], interaction.data)
            handler, arguments = route(data["custom_id"], data.get("values", ()))
            await handler(reply, *arguments)

        await self.answer(interaction, act)

    async def answer(self, interaction: discord.Interaction, act: Callable[[Reply], Awaitable[None]]) -> None:
        reply = Reply(interaction, self.services)
        watchdog = asyncio.create_task(_defer_in_time(reply))
        self._under_way.add(asyncio.current_task())
        try:
            await self._act(reply, act)
        except Exception as error:
            await _report(reply, error)
        finally:
            watchdog.cancel()
            self._under_way.discard(asyncio.current_task())

    async def drain(self, seconds: float, *, give_up: bool = True) -> None:
        """Wait for the answers under way, and give up on those that take longer."""
        if tasks := set(filter(None, self._under_way)):
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late if give_up else ():
                task.cancel()

    async def _act(self, reply: Reply, act: Callable[[Reply], Awaitable[None]]) -> None:
        try:
            with self.gate.admit(reply.player_id):
                try:
                    await act(reply)
                except StaleBoardError as stale:
                    note = None if stale.game.over else "The game had moved on, so that played nothing."
                    await show_board(reply, stale.game, note=note)
        except RefusalError as refusal:
            message = plain(str(refusal)).replace(
                "{when}", moment(refusal.when) if refusal.when else "{when}"
            )
            await reply.send(Screen([message, _ways_forward(refusal)]))


class _Client(Protocol):
    dispatcher: Dispatcher


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(_Client, interaction.client).dispatcher


def answered(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Make a slash command's callback out of a function that takes a `Reply`."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await dispatcher_of(interaction).answer(interaction, lambda reply: handler(reply, *args, **kwargs))

    return callback


def gated(suggest: Suggest) -> Suggest:
    """Put an autocomplete under the limits that hold for commands."""

    async def callback(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        with contextlib.suppress(BusyError), dispatcher_of(interaction).gate.admit(interaction.user.id):
            return await suggest(interaction, typed)
        return []

    return callback


async def _defer_in_time(reply: Reply) -> None:
    await asyncio.sleep(DEFER_AFTER_SECONDS)
    # The answer makes its own attempt, and that one's failure is reported.
    with contextlib.suppress(Exception):
        await reply.defer()


async def _report(reply: Reply, error: Exception) -> None:
    interaction = reply.interaction
    if isinstance(error, discord.HTTPException) and error.code in _UNANSWERABLE:
        log.warning("Discord would not take the answer to interaction %s", interaction.id, exc_info=error)
        return
    what = (
        f"/{interaction.command.name}"
        if interaction.command
        else dict(interaction.data or {}).get("custom_id")
    )
    log.error("Failed to answer %r", what, exc_info=error)
    message = "Something went wrong on my side. Every move you saw is saved: try again, or use /resume."
    if isinstance(error, discord.Forbidden):
        message = "I may not attach pictures here. Ask an admin, or choose the text board in /settings."
    try:
        await reply.send(Screen([message], RED))
    except Exception as second:
        log.warning("Could not tell the player either: %s", second)


def _ways_forward(refusal: RefusalError) -> list[Button]:
    match refusal:
        case NotYoursError() if refusal.key in VARIANTS:
            return [button("Start my own game", Do.START, refusal.key, style=PRIMARY)]
        case NoGameError():
            return [button("New game", Do.START, "pyramid", style=PRIMARY)]
        case TooManyGamesError():
            return [
                button("Resume the latest", Do.RESUME, style=PRIMARY),
                button("Give up the others", Do.ASK_GIVE_UP_OLDER),
            ]
    return []
