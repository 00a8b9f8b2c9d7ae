"""The messages that tell people of a race: a challenge, a rematch, the start, and a games night's lobby."""

from collections.abc import Sequence

import discord

from bot.chat.core.answers import attempt
from bot.chat.core.link import DiscordLink, sends
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Notice, button
from bot.chat.core.words import lines, plain, small
from bot.chat.features.races.screens import race_screen
from bot.chat.features.races.words import RaceDo
from bot.language import _
from bot.play.base.link import Delivery, Receipt
from bot.play.races.calls import CALL, LOBBY, OLD_LOBBY, called
from bot.storage.outbox.records import Errand
from bot.storage.races.records import Race, Racer


async def tell_rivals(reply: Reply, race: Race) -> None:
    """Mention whoever a new lobby is meant for: the challenged member, or the last race's players."""
    last = await reply.services.races.find(race.rematch_of) if race.rematch_of else None
    played = [each for each in last.people if last.run(each)] if last else []
    rivals = [
        each for each in (race.racers if race.challenge else played) if each.player_id != reply.player_id
    ]
    if not rivals or race.private:
        return
    if last and not await reply.services.races.referee.calls.may_call_to_rematch(last):
        return
    notice = rematch_notice if last else challenge_notice
    async with reply.speaking_to_all():
        await reply.notify(notice(_mentions(rivals), reply.name), *_users(rivals))


def challenge_notice(mention: str, host: str) -> Notice:
    return Notice(_("{opponent}, {host} challenges you to a race.", opponent=mention, host=plain(host)))


def rematch_notice(mentions: str, host: str) -> Notice:
    return Notice(lines(_("{host} wants a rematch.", host=plain(host)), small(mentions)))


def start_notice(race: Race, mentions: str) -> Notice:
    if race.deal > 1:
        news = _("Deal {number} of {deals} has begun!", number=race.deal, deals=race.deals)
    else:
        news = _("The games night has begun!") if race.night_at else _("The race has begun!")
    return Notice(
        lines(f"🏁 {news}", small(mentions)), [[button(_("Play"), RaceDo.PLAY, race.id, style=PRIMARY)]]
    )


@sends(CALL)
async def call_to_play(link: DiscordLink, errand: Errand, race: Race) -> Receipt:
    players = called(race)
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=_users(players))
    notice = start_notice(race, _mentions(players))
    receipt = await link.post(errand, notice, mentions) if errand.by_channel else Receipt(Delivery.REFUSED)
    if receipt.outcome is Delivery.REFUSED and errand.token:
        return await link.follow_up(errand, notice, mentions)
    return receipt


@sends(LOBBY)
async def post_lobby(link: DiscordLink, errand: Errand, race: Race) -> Receipt:
    return await link.post(errand, race_screen(race))


@sends(OLD_LOBBY)
async def delete_lobby(link: DiscordLink, errand: Errand, _facts: None) -> Receipt:
    channel = link.client.get_partial_messageable(errand.channel_id or 0)
    deleting = channel.get_partial_message(errand.message_id or 0).delete()
    return await attempt("delete an old lobby", deleting) or Receipt(Delivery.DELIVERED)


def _users(racers: Sequence[Racer]) -> list[discord.Object]:
    return [discord.Object(racer.player_id or 0) for racer in racers]


def _mentions(racers: Sequence[Racer]) -> str:
    return " ".join(f"<@{racer.player_id}>" for racer in racers)
