"""`/race`, and the buttons of a race until its end."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import on
from bot.chat.core.refusals import WordedError
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, PRIMARY, Notice, Screen, button, confirmation
from bot.chat.core.words import plain
from bot.chat.features.races.message import keep_live, person_of, post, send_copy, show, stored_race, venue_of
from bot.chat.features.races.words import STRENGTHS, RaceDo
from bot.chat.views.board.modes import DIFFICULTIES
from bot.chat.views.board.showing import call_up
from bot.chat.views.choices.games import GAMES
from bot.language import N_, _
from bot.language.names import game_name
from bot.play.races.lobbies import Terms
from bot.storage.races.records import Phase, Race
from rules.solver.sphinx.rival import Strength


@app_commands.command(name="race", description=N_("Race friends, or the computer, on the same cards"))
@app_commands.describe(
    game=N_("Pyramid, unless you choose another"),
    opponent=N_("Challenge one person. Otherwise anyone here may join"),
    deals=N_("Play a match of up to 5 deals"),
    minutes=N_("The time limit of each deal"),
    difficulty=N_("Medium, unless you choose another"),
    sphinx=N_("Race the computer at once"),
)
@app_commands.choices(
    game=GAMES,
    difficulty=[Choice(name=name, value=key.value) for key, name in DIFFICULTIES.items()],
    sphinx=[Choice(name=name, value=key.value) for key, name in STRENGTHS.items()],
)
@answered
async def open_race(
    reply: Reply,
    game: str = Terms.key,
    opponent: discord.User | None = None,
    deals: Range[int, 1, 5] = 1,
    minutes: Range[int, 1, 60] | None = None,
    difficulty: str | None = None,
    sphinx: str | None = None,
) -> None:
    if opponent and opponent.id == reply.interaction.application_id:
        opponent, sphinx = None, sphinx or Strength.KEEN
    if opponent and sphinx:
        raise WordedError(_("Choose an opponent or the Sphinx, not both."))
    if opponent and (opponent.bot or opponent.id == reply.player_id):
        raise WordedError(_("Challenge another person. To race alone, use the sphinx option."))
    venue, host = venue_of(reply, alone=bool(sphinx)), person_of(reply.interaction.user)
    reply.likely_private = venue.private
    rival = person_of(opponent) if opponent and not venue.private else None
    terms = Terms(game, deals, minutes, difficulty or Terms.difficulty)
    await post(reply, await reply.services.races.lobbies.open(host, venue, terms, rival), sphinx)
    if opponent and rival:
        challenge = _(
            "{opponent}, {host} challenges you to a race.", opponent=opponent.mention, host=plain(host.name)
        )
        await reply.notify(Notice(challenge), opponent)


@on(RaceDo.JOIN)
async def join(reply: Reply, race_id: str) -> None:
    await stored_race(reply, race_id)
    await show(reply, await reply.services.races.lobbies.join(race_id, person_of(reply.interaction.user)))


@on(RaceDo.LEAVE)
async def leave(reply: Reply, race_id: str) -> None:
    await stored_race(reply, race_id)
    race = await reply.services.races.lobbies.leave(race_id, reply.player_id)
    if race.phase not in (Phase.RUNNING, Phase.BREAK) or race.racer(reply.player_id) not in race.people:
        return await show(reply, race)
    await reply.send(leaving_screen(race.id))


def leaving_screen(race_id: str) -> Screen:
    yes = button(_("Yes, leave"), RaceDo.FORFEIT, race_id, style=DANGER)
    no = button(_("Stay in the race"), RaceDo.REFRESH, race_id, style=PRIMARY)
    return confirmation(_("**Leave this race?** It has started, so you would come last."), yes, no)


@on(RaceDo.FORFEIT)
async def forfeit(reply: Reply, race_id: str) -> None:
    await stored_race(reply, race_id)
    await show(reply, await reply.services.races.lobbies.leave(race_id, reply.player_id, forfeit=True))


@on(RaceDo.START)
async def start(reply: Reply, race_id: str, deal: int) -> None:
    await stored_race(reply, race_id)
    await show(reply, await reply.services.races.lobbies.start(race_id, reply.player_id, deal))


@on(RaceDo.SPHINX)
async def start_against_sphinx(reply: Reply, race_id: str, strength: Strength) -> None:
    await stored_race(reply, race_id)
    await show(reply, await reply.services.races.lobbies.start(race_id, reply.player_id, sphinx=strength))


@on(RaceDo.PLAY)
async def play(reply: Reply, race_id: str) -> None:
    races, race = reply.services.races, await stored_race(reply, race_id)
    # Deferring without a new message lets this tap's token edit the race's message. It comes first because
    # it fails if Discord has given up on the tap, and the player's clock must not start then.
    await reply.defer()
    game, is_new = await races.game_for(race_id, reply.player_id)
    if game is None:
        return await refresh(reply, race_id)
    await call_up(reply, game)
    if is_new:
        await races.start_clock(game)
    await keep_live(reply, race)


@on(RaceDo.REFRESH)
async def refresh(reply: Reply, race_id: str) -> None:
    await stored_race(reply, race_id)
    await show(reply, await reply.services.races.referee.settle(race_id))


@on(RaceDo.SHOW)
async def show_copy(reply: Reply, race_id: str) -> None:
    await stored_race(reply, race_id)
    await send_copy(reply, await reply.services.races.referee.settle(race_id))


@on(RaceDo.MINE)
async def list_own_races(reply: Reply) -> None:
    await reply.replace(open_races_screen(await reply.services.races.open_races(reply.player_id)))


def open_races_screen(races: Sequence[Race]) -> Screen:
    buttons = [button(_("{game} race", game=game_name(race.key)), RaceDo.SHOW, race.id) for race in races]
    return Screen([_("**Your open races**") if races else _("You are in no open race."), buttons])
