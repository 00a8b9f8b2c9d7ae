"""Posting a race's message, and answering a tap on it."""

from datetime import timedelta

import discord

from bot.chat.core.reply import Reply
from bot.chat.core.screen import Screen
from bot.chat.core.words import one_line
from bot.chat.features.races.screens import race_screen
from bot.language import speaking
from bot.play.base.refusals import RefusalError
from bot.play.races.lobbies import Person, Venue
from bot.play.races.referee import KIND
from bot.play.races.refusals import RaceWhy
from bot.storage.races.records import Race

# Longer than the longest match.
_TRACKED_FOR = timedelta(hours=6)


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, one_line(user.display_name) or user.name, user.name)


def venue_of(reply: Reply, *, alone: bool = False) -> Venue:
    interaction, may = reply.interaction, reply.interaction.permissions
    by_token = not reply.bot_is_in_channel
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_post = may.use_external_apps and (may.send_messages_in_threads if in_thread else may.send_messages)
    # Through a user install, Discord shows every answer to its asker alone unless they may post with apps.
    unseen = not (reply.server_id or may_post) if interaction.guild_id else not by_token
    private = alone or unseen
    return Venue(reply.server_id, interaction.channel_id or 0, private, by_token)


async def stored_race(reply: Reply, race_id: str) -> Race:
    """Return a race that the player is in, or whose channel they are in."""
    race = await reply.services.races.find(race_id)
    if race and (race.racer(reply.player_id) or race.channel_id == reply.interaction.channel_id):
        return race
    raise RefusalError(RaceWhy.GONE)


async def post(reply: Reply, race: Race, sphinx: str | None) -> None:
    """Send a new race's message, started if the Sphinx is the rival. One that cannot be shown is ended."""
    lobbies = reply.services.races.lobbies
    try:
        if sphinx:
            await reply.defer(new_message=True)
            race = await lobbies.start(race.id, reply.player_id, sphinx=sphinx)
        message = await reply.send(await _screen(reply, race, copy=False))
    except Exception:
        await lobbies.leave(race.id, reply.player_id, forfeit=True)
        raise
    # If Discord's answer was lost on its way, the message's first tap has it tracked.
    if message:
        await reply.services.outbox.track(reply.errand_for(message, KIND, race.id, _TRACKED_FOR))


async def show(reply: Reply, race: Race) -> None:
    """Answer a tap by redrawing its message."""
    await reply.replace(await _screen(reply, race, copy=_on_a_copy(reply, race)))
    await keep_live(reply, race)


async def keep_live(reply: Reply, race: Race) -> None:
    """Take an answered tap's token. The editor draws once more, since two answers can land out of order."""
    if (message := reply.interaction.message) and not _on_a_copy(reply, race):
        errand = reply.errand_for(message, KIND, race.id, _TRACKED_FOR)
        await reply.services.outbox.track(errand, reply.services.races.redrawing(race.id))


def _on_a_copy(reply: Reply, race: Race) -> bool:
    return reply.on_private_message and not race.private


async def _screen(reply: Reply, race: Race, *, copy: bool) -> Screen:
    with speaking(reply.language if copy or race.private else await reply.language_of_all()):
        return await race_screen(reply.services, race, copy=copy)
