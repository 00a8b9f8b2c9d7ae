"""`/stats`."""

from collections.abc import Sequence
from datetime import date

import discord
from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Part, Screen, button
from bot.chat.core.words import dotted, lines, person_name, plain
from bot.chat.features.standings.portrait import portrait
from bot.chat.views.board.modes import title
from bot.chat.views.tables.rows import points_of, stars_of
from bot.language import N_, _, ngettext, short_date
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS
from bot.play.game.actions import Action
from bot.play.game.game import Game
from bot.play.people.records import MEDALS, DailyStats
from bot.play.people.standings import RECENT_GAMES, Profile
from bot.play.races.ratings import Record
from bot.render.people.stats import MOST_BARS
from bot.storage.daily.tables import OWN
from bot.storage.people.records import Preferences

_TO_GO = {
    "bronze": N_("This month: ⭐{stars} of {needed} for bronze"),
    "silver": N_("This month: ⭐{stars} of {needed} for silver"),
    "gold": N_("This month: ⭐{stars} of {needed} for gold"),
}


@app_commands.command(description=N_("See your record and streak, or another player's in this server"))
@app_commands.describe(player=N_("You, unless you choose someone else"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await show_stats(reply, player or reply.interaction.user)


async def show_stats(reply: Reply, person: discord.abc.User) -> None:
    services = reply.services
    if person.id == reply.player_id:
        where, races = OWN, await services.races.record(person.id, reply.server_id)
    else:
        where = reply.require_server()
        races = await services.races.ratings.record_for_others(person.id, where)
    profile = await services.standings.profile(person.id, where, MOST_BARS)
    # Games without marks leave gaps in the trend. They are marked in the background, for the next look.
    services.coach.mark_missed(each for each, share in profile.sound_choices.items() if share is None)
    await reply.send(stats_screen(person_name(person), profile, races, reply.preferences))


def stats_screen(name: str, profile: Profile, races: Record, preferences: Preferences) -> Screen:
    record, own = profile.dailies, profile.practice is not None
    heading = dotted(_("**Stats**"), plain(name), None if own else _("in this server"))
    counts = [_daily_lines(record, key) for key in DAILY_KEYS]
    if own:
        games = vars(profile.practice)
        counts += [_("**Practice**"), _("{played} played · {won} won, {won_unassisted} unassisted", **games)]
    play = [
        button(_("Daily {game}", game=game_name(key)), Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS
    ]
    recent = _own_games(profile.games) if own else _their_games(record)
    text = lines(_next_medal(record), *counts, *_race_lines(races))
    return Screen([heading, portrait(profile, preferences), text, *recent, play])


def _next_medal(record: DailyStats) -> str:
    stars = record.month_stars[record.today.replace(day=1)]
    for name, needed in MEDALS.items():
        if stars < needed:
            return _(_TO_GO[name], stars=stars, needed=needed)
    return _("This month: ⭐{stars}, a gold medal", stars=stars)


def _daily_lines(record: DailyStats, key: str) -> str:
    tries = [played for played in record.tries if played.key == key]
    won, points = sum(played.won for played in tries), sum(played.points for played in tries)
    counts = _("{played} played · {won} won", played=len(tries), won=won)
    return lines(_("**Daily {game}**", game=game_name(key)), dotted(counts, points_of(points)))


def _race_lines(record: Record) -> list[str]:
    rows = []
    if record.races:
        rating = record.rating and f"{record.rating.value}{'?' * record.rating.provisional}"
        raced = ngettext(
            "{count} race · {won} won", "{count} races · {won} won", record.races, won=record.wins
        )
        rows.append(dotted(raced, _("rating {rating}", rating=rating) if rating else None))
    if record.sphinx_races:
        rows.append(
            _("Against the Sphinx: {won} of {races} won", won=record.sphinx_wins, races=record.sphinx_races)
        )
    return [_("**Races**"), *rows] if rows else []


def _own_games(games: Sequence[Game]) -> list[Part]:
    parts: list[Part] = []
    for game in games:
        offers = (_("Review"), Do.REVIEW, Action.REVIEW), (_("Watch"), Do.WATCH, Action.REVEAL)
        parts += [
            lines(
                None if parts else _("**Recent games**"),
                _game_line(title(game), game.day, stars_of(game.stars)),
            ),
            [button(label, do, game.id) for label, do, action in offers if game.allows(action)],
        ]
    return parts


def _their_games(record: DailyStats) -> list[Part]:
    rows = [
        _game_line(game_name(played.key), played.day, f"{points_of(played.points)} {'⭐' * played.stars}")
        for played in reversed(record.tries[-RECENT_GAMES:])
    ]
    return [lines(_("**Recent games**"), *rows)] if rows else []


def _game_line(name: str, day: date | None, outcome: str) -> str:
    return dotted(name, short_date(day) if day else None, outcome)
