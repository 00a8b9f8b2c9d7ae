"""`/stats`."""

from datetime import date

import discord
from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Part, Screen, button
from bot.chat.core.words import dotted, lines, plain
from bot.chat.features.standings.portrait import portrait
from bot.chat.views.board.modes import title
from bot.chat.views.tables.rows import points_of, stars_of
from bot.language import N_, _, ngettext, short_date
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS
from bot.play.game.actions import Action
from bot.play.people.records import MEDALS, DailyStats
from bot.storage.daily.tables import OWN

# Each of one's own takes four of a message's 40 components.
RECENT_GAMES = 3
_TO_GO = {
    "bronze": N_("This month: ⭐{stars} of {needed} for bronze"),
    "silver": N_("This month: ⭐{stars} of {needed} for silver"),
    "gold": N_("This month: ⭐{stars} of {needed} for gold"),
}


@app_commands.command(description=N_("See your record and streak, or another player's in this server"))
@app_commands.describe(player=N_("You, unless you choose someone else"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await reply.send(await stats_screen(reply, player or reply.interaction.user))


async def stats_screen(reply: Reply, player: discord.abc.User) -> Screen:
    standings, own = reply.services.standings, player.id == reply.player_id
    where = OWN if own else reply.require_server()
    record, crowns = await standings.daily_stats(player.id, where), await standings.crowns(player.id, where)
    heading = dotted(_("**Stats**"), plain(player.display_name), None if own else _("in this server"))
    counts = [_daily_lines(record, key) for key in DAILY_KEYS]
    if own:
        games = vars(await standings.practice_stats(player.id))
        counts += [_("**Practice**"), _("{played} played · {won} won, {won_unassisted} unassisted", **games)]
    counts += await _race_lines(reply, player.id, own=own)
    play = [
        button(_("Daily {game}", game=game_name(key)), Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS
    ]
    recent = await _own_games(reply) if own else _their_games(record)
    picture = await portrait(reply, record, len(crowns))
    return Screen([heading, picture, lines(_next_medal(record), *counts), *recent, play])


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
    return lines(
        _("**Daily {game}**", game=game_name(key)),
        dotted(counts, points_of(points)),
    )


async def _race_lines(reply: Reply, player_id: int, *, own: bool) -> list[str]:
    """Of another player: only the races run in this server, and none if they are hidden in it."""
    server_id = reply.server_id
    member = await reply.services.servers.member(server_id, player_id) if server_id and not own else None
    if member and member.hidden:
        return []
    record, rows = await reply.services.races.record(player_id, server_id), []
    if record.races:
        rating = record.rating and f"{record.rating.value}{'?' * record.rating.provisional}"
        raced = ngettext(
            "{count} race · {won} won", "{count} races · {won} won", record.races, won=record.wins
        )
        rows.append(dotted(raced, _("rating {rating}", rating=rating) if rating else None))
    if own and record.sphinx_races:
        rows.append(
            _("Against the Sphinx: {won} of {races} won", won=record.sphinx_wins, races=record.sphinx_races)
        )
    return [_("**Races**"), *rows] if rows else []


async def _own_games(reply: Reply) -> list[Part]:
    parts: list[Part] = []
    for saved in await reply.services.standings.latest_games(reply.player_id, RECENT_GAMES):
        game = reply.services.games.read(saved)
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
