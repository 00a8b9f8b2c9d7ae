"""The buttons under a podium."""

from bot.chat.core.dispatch import press
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Screen, button
from bot.chat.core.words import dotted, lines
from bot.chat.features.races.message import person_of, post, send_copy, stored_race, venue_of
from bot.chat.features.races.words import RaceDo, name_of
from bot.chat.views.board.showing import show_replay
from bot.language import _, ngettext
from bot.play.base.refusals import RefusalError, Why
from bot.play.races.refusals import RaceWhy


@on(RaceDo.REMATCH)
async def rematch(reply: Reply, race_id: str, in_channel: bool = False) -> None:
    last = await stored_race(reply, race_id)
    venue = venue_of(reply, alone=bool(last.sphinx))
    if reply.on_private_message and not (venue.private or in_channel):
        question = _("A rematch is posted in this channel, so that the others can join it.")
        yes = button(_("Rematch in the channel"), RaceDo.REMATCH, last.id, True, style=PRIMARY)
        await reply.send(Screen([question, [yes]]))
        return
    race, is_new = await reply.services.races.lobbies.rematch(last, person_of(reply.interaction.user), venue)
    if is_new:
        reply.likely_private = race.private
        await post(reply, race, last.sphinx)
    elif last.sphinx:
        raise RefusalError(RaceWhy.HAD_REMATCH)
    else:
        await send_copy(reply, race)


@on(RaceDo.REVIEW)
async def review_own_game(reply: Reply, race_id: str, deal: int) -> None:
    race = await stored_race(reply, race_id)
    racer = race.racer(reply.player_id)
    if not (run := racer and race.run(racer, deal)):
        raise RefusalError(RaceWhy.NO_GAME)
    await press(reply, make_id(Do.REVIEW, run.game_id))


@on(RaceDo.WATCH)
async def watch(reply: Reply, race_id: str, number: int, lane: int) -> None:
    """Show a racer's game of a deal or, if they missed that deal, their last before it."""
    race = await stored_race(reply, race_id)
    played = sorted(run.deal for run in race.runs if run.lane == lane)
    if not (number := max((each for each in played if each <= number), default=0)):
        raise RefusalError(Why.NOTHING_TO_WATCH)
    (racer,) = (each for each in race.racers if each.lane == lane)
    replay = await reply.services.races.replay(race, number, racer, reply.onlooker)
    heading = dotted(
        _("**The game of {name}**", name=name_of(racer)),
        _("Deal {number} of {deals}", number=number, deals=race.deals) if race.deals > 1 else None,
        ngettext("{count} move", "{count} moves", len(replay.moves)),
    )
    others = [
        button(_("Deal {number}", number=each), RaceDo.WATCH, race.id, each, lane)
        for each in played
        if each != number
    ]
    await show_replay(reply, heading, replay, others)


@on(RaceDo.RIVALRIES)
async def rivalries(reply: Reply, race_id: str) -> None:
    race = await stored_race(reply, race_id)
    if not race.racer(reply.player_id):
        raise RefusalError(RaceWhy.NOT_IN_IT)
    met = await reply.services.races.ratings.head_to_head(race, reply.player_id)
    records = [f"**{ahead}–{behind}** {name_of(rival)}" for rival, ahead, behind in met]
    heading = _("**How often you finished ahead of and behind each player**")
    await reply.send(Screen([lines(heading, *records)]))
