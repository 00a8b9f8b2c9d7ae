"""`/leaderboard`."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.core.dispatch import answered, press
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Audience, Button, Screen, button
from bot.chat.core.words import dotted, lines, moment, plain
from bot.chat.features.standings.champions import champions_button
from bot.chat.views.choices.games import DAILY_GAMES, known_game
from bot.chat.views.tables.paging import Paging
from bot.chat.views.tables.rows import standing_line
from bot.language import N_, _, month_name, short_date
from bot.language.names import game_name
from bot.play.base.days import ONE_DAY, end_of
from bot.play.daily.dailies import Unlisted
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.ranking import Period, Standing, is_one_day
from bot.storage.daily.records import BEST_DAYS, Day, Scoring

_WEEKS = Period.WEEK, Period.LAST_WEEK
_PERIODS = {
    Period.TODAY: N_("Today"),
    Period.YESTERDAY: N_("Yesterday"),
    Period.WEEK: N_("Week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.MONTH: N_("Month"),
    Period.ALL_TIME: N_("All-time"),
}
_WHY_UNLISTED = {
    Unlisted.HIDDEN: N_("An admin has hidden you from this server's tables."),
    Unlisted.UNFINISHED: N_("Your game is not finished. **Play** takes you back to it."),
    Unlisted.ELSEWHERE: N_(
        "You played this daily somewhere else. Tap **Play** to put your result on this table."
    ),
    Unlisted.ELSEWHERE_AND_CLOSED: N_("You played this daily somewhere else, and its day has closed."),
    Unlisted.NO_MOVE: N_("You ended your try without a move, so it is not counted."),
}


class Table(NamedTuple):
    key: str
    period: Period | date
    today: Day
    ranking: Sequence[Standing]
    asker_id: int
    asker_name: str
    unlisted: Unlisted | None = None
    scoring: Scoring = Scoring.STARS
    """How the last day of the period is scored."""


@app_commands.command(description=N_("See who does best at the dailies in this server"))
@app_commands.describe(
    game=N_("Pyramid, unless you choose Anubis"), period=N_("Today, unless you choose another")
)
@app_commands.choices(
    game=DAILY_GAMES,
    period=[
        *(Choice(name=name, value=key.value) for key, name in _PERIODS.items()),
        Choice(name=N_("Race ratings"), value=Do.RATINGS.value),
    ],
)
@answered
async def leaderboard(reply: Reply, game: str = "pyramid", period: str = "today") -> None:
    if period == Do.RATINGS:
        return await press(reply, make_id(Do.RATINGS, 0))
    reply.likely_private = False
    table = await _gather(reply, game, Period(period))
    async with reply.speaking_to_all():
        screen = leaderboard_screen(table, public=True)
    # An empty table would tell the channel nothing but why this player is missing, so only they see it.
    await reply.send(leaderboard_screen(table) if table.unlisted and not table.ranking else screen)


@on(Do.LEADERBOARD)
async def open_leaderboard(
    reply: Reply, key: str, period: Period | date, page: int, within: str = ""
) -> None:
    """Paging a public table opens a private copy, so that nobody's table changes under them."""
    table = await _gather(reply, known_game(key, DAILY_GAMES), period)
    await (reply.replace if within else reply.send)(leaderboard_screen(table, page))


async def _gather(reply: Reply, key: str, period: Period | date) -> Table:
    services, server_id, unlisted = reply.services, reply.require_server(), None
    calendar = await services.days.calendar()
    today = calendar.today
    named = {today.day: Period.TODAY, today.day - ONE_DAY: Period.YESTERDAY}
    period = named.get(period, period) if isinstance(period, date) else period
    last = period if isinstance(period, date) else period.days(today.day)[1]
    ranking = await services.standings.ranking(server_id, key, period, calendar)
    if all(standing.total.player_id != reply.player_id for standing in ranking):
        unlisted = await services.dailies.why_unlisted(server_id, reply.player_id, key, last)
    scoring = await services.days.scoring(last)
    return Table(key, period, today, ranking, reply.player_id, reply.name, unlisted, scoring)


def leaderboard_screen(table: Table, page: int = 0, *, public: bool = False) -> Screen:
    """A `public` table is read by everyone, so it calls nobody "you"."""
    key, period, ranking = table.key, table.period, table.ranking
    paging, one_day = Paging.nearest(page, len(ranking)), is_one_day(period)
    shown = [standing for index, standing in enumerate(ranking) if paging.shows(index)]
    own = next((standing for standing in ranking if standing.total.player_id == table.asker_id), None)
    tied = _split_by_moves(ranking) if one_day else set()

    def row(each: Standing) -> str:
        moves = each.total.points in tied
        return standing_line(each, one_day=one_day, own=each is own and not public, moves=moves)

    rows = [row(each) for each in shown]
    why_not = _(_WHY_UNLISTED[table.unlisted]) if table.unlisted else None
    if own and own not in shown:
        rows += ["⋯", row(own)]
    elif not rows:
        rows = [_("No results here yet."), why_not or _("Play today's deal and take first place!")]
    elif not own and public:
        rows.append("-# " + _("Not on this table: {name}", name=plain(table.asker_name)))
    elif not own:
        rows.append("-# " + (why_not or _("Not on this table: you")))
    heading = dotted(_("**Daily {game}**", game=game_name(key)), _period_name(period, table.today.day))
    where = _("Page {number} of {pages}", number=paging.page + 1, pages=paging.pages)
    next_deal = _("Next deal {when}", when=moment(end_of(table.today)))
    footer = dotted(where if paging.pages > 1 else None, next_deal)
    notes = _small_print(table, moves=bool(tied))
    text = lines(heading, *rows, *(f"-# {note}" for note in (*notes, footer)))
    audience = Audience.CHANNEL if public else Audience.PLAYER
    return Screen([text, *_buttons(key, period, paging)], audience=audience)


def _split_by_moves(ranking: Sequence[Standing]) -> set[int]:
    """Return the points at which the number of moves decides between winners."""
    wins = [standing.total for standing in ranking if standing.total.won]
    return {a.points for a, b in pairwise(wins) if a.points == b.points and a.moves != b.moves}


def _small_print(table: Table, *, moves: bool) -> list[str]:
    """Say how points are made, and what else decides this table. Each note fits one line of a phone."""
    # Translators: at most 38 letters. The stars are for clearing the pyramid, winning, and winning in par.
    notes = [_("1 pt per card, 10 per ⭐: clear, win, par")]
    if table.scoring is Scoring.PYRAMID:
        # Translators: at most 38 letters.
        notes = [_("1 pt per pyramid card, win +10, par +5")]
    if table.period in _WEEKS:
        notes.append(_("Your best {days} days count.", days=BEST_DAYS))
    if moves:
        notes.append(_("Fewer moves break a tie."))
    return notes


def _period_name(period: Period | date, today: date) -> str:
    if isinstance(period, date):
        return short_date(period)
    first = period.days(today)[0]
    return {
        Period.TODAY: _("today, {day}", day=short_date(first)),
        Period.YESTERDAY: _("yesterday, {day}", day=short_date(first)),
        Period.WEEK: _("week of {day}", day=short_date(first)),
        Period.LAST_WEEK: _("week of {day}", day=short_date(first)),
        Period.MONTH: month_name(first.month),
        Period.ALL_TIME: _("all time"),
    }[period]


def _buttons(key: str, period: Period | date, paging: Paging) -> list[list[Button]]:
    def leading_to(label: str, *where: object, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return button(label, Do.LEADERBOARD, *where, "page", style=style)

    periods = [
        leading_to(_(name), key, each, 0, style=PRIMARY if each is period else ButtonStyle.secondary)
        for each, name in _PERIODS.items()
    ]
    games = [leading_to(game_name(other), other, period, 0) for other in DAILY_KEYS if other != key]
    play = button(_("Play"), Do.DAILY, key, style=SUCCESS)
    return [
        paging.buttons(lambda label, page: leading_to(label, key, period, page)),
        periods[:3],
        periods[3:],
        [champions_button(key), button(_("Race ratings"), Do.RATINGS, 0)],
        [*games, play],
    ]
