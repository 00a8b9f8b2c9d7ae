"""`/leaderboard`."""

import math
from datetime import date
from itertools import pairwise

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.core.dispatch import answered, press
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Audience, Button, Part, Screen, button
from bot.chat.core.words import dotted, lines, moment, plain
from bot.chat.features.standings.champions import champions_button
from bot.chat.views.choices.games import DAILY_GAMES, known_game
from bot.chat.views.tables.rows import standing_line
from bot.language import N_, _, month_name, short_date
from bot.language.names import game_name
from bot.play.base.days import Calendar, end_of
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.ranking import Period, Standing, is_one_day
from bot.storage.daily.records import BEST_DAYS, Scoring

PAGE_ROWS = 10
_WEEKS = Period.WEEK, Period.LAST_WEEK
_PERIODS = {
    Period.TODAY: N_("Today"),
    Period.YESTERDAY: N_("Yesterday"),
    Period.WEEK: N_("Week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.MONTH: N_("Month"),
    Period.ALL_TIME: N_("All-time"),
}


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
    async with reply.speaking_to_all():
        screen = await leaderboard_screen(reply, game, Period(period), 0, public=True)
    if screen.audience is Audience.PLAYER:
        screen = await leaderboard_screen(reply, game, Period(period), 0)
    await reply.send(screen)


@on(Do.LEADERBOARD)
async def open_leaderboard(
    reply: Reply, key: str, period: Period | date, page: int, within: str = ""
) -> None:
    """Paging a public table opens a private copy, so that nobody's table changes under them."""
    screen = await leaderboard_screen(reply, known_game(key, DAILY_GAMES), period, page)
    await (reply.replace if within else reply.send)(screen)


async def leaderboard_screen(
    reply: Reply, key: str, period: Period | date, page: int, *, public: bool = False
) -> Screen:
    """A `public` table is read by everyone, so it calls nobody "you"."""
    server_id = reply.require_server()
    calendar = await reply.services.days.calendar()
    named = {calendar.today.day: Period.TODAY, Period.YESTERDAY.days(calendar.today.day)[0]: Period.YESTERDAY}
    period = named.get(period, period) if isinstance(period, date) else period
    ranking = await reply.services.standings.ranking(server_id, key, period, calendar)
    pages = max(1, math.ceil(len(ranking) / PAGE_ROWS))
    page = min(max(page, 0), pages - 1)
    shown, one_day = ranking[page * PAGE_ROWS :][:PAGE_ROWS], is_one_day(period)
    own = next((standing for standing in ranking if standing.total.player_id == reply.player_id), None)
    tied = _split_by_moves(ranking) if one_day else set()

    def row(each: Standing) -> str:
        moves = each.total.points in tied
        return standing_line(each, one_day=one_day, own=each is own and not public, moves=moves)

    rows = [row(each) for each in shown]
    why_not = None if own else await _why_missing(reply, server_id, key, period, calendar)
    if own and own not in shown:
        rows += ["⋯", row(own)]
    elif not rows:
        rows = [_("No results here yet."), why_not or _("Play today's deal and take first place!")]
        # With nothing for others to see, a line about the player stays with the player.
        public = public and not why_not
    elif not own and public:
        rows.append("-# " + _("Not on this table: {name}", name=plain(reply.interaction.user.display_name)))
    elif not own:
        rows.append("-# " + (why_not or _("Not on this table: you")))
    heading = dotted(_("**Daily {game}**", game=game_name(key)), _period_name(period, calendar))
    footer = dotted(
        _("Page {number} of {pages}", number=page + 1, pages=pages) if pages > 1 else None,
        _("Next deal {when}", when=moment(end_of(calendar.today))),
    )
    notes = await _small_print(reply, period, calendar, moves=bool(tied))
    text = lines(heading, *rows, *(f"-# {note}" for note in (*notes, footer)))
    parts: list[Part] = [text, *_buttons(key, period, page, pages)]
    return Screen(parts, audience=Audience.CHANNEL if public else Audience.PLAYER)


def _split_by_moves(ranking: list[Standing]) -> set[int]:
    """Return the points that winners in different places share."""
    wins = [standing.total for standing in ranking if standing.total.won]
    return {a.points for a, b in pairwise(wins) if a.points == b.points and a.moves != b.moves}


async def _small_print(reply: Reply, period: Period | date, calendar: Calendar, *, moves: bool) -> list[str]:
    """How points are made, and what else decides this table. Each fits one small line of a phone."""
    day = period if isinstance(period, date) else period.days(calendar.today.day)[1]
    # Translators: at most 38 letters. The stars are for clearing the pyramid, winning, and winning in par.
    notes = [_("1 pt per card, 10 per ⭐: clear, win, par")]
    if await reply.services.days.scoring(day) is Scoring.PYRAMID:
        # Translators: at most 38 letters.
        notes = [_("1 pt per pyramid card, win +10, par +5")]
    if period in _WEEKS:
        notes.append(_("Your best {days} days count.", days=BEST_DAYS))
    if moves:
        notes.append(_("Fewer moves break a tie."))
    return notes


async def _why_missing(
    reply: Reply, server_id: int, key: str, period: Period | date, calendar: Calendar
) -> str | None:
    """Say why a player is not on a table, unless it is simply that they have not played."""
    member = await reply.services.servers.member(server_id, reply.player_id)
    if member and member.hidden:
        return _("An admin has hidden you from this server's tables.")
    day = period if isinstance(period, date) else period.days(calendar.today.day)[1]
    game = await reply.services.dailies.own_game(reply.player_id, key, day)
    if game and not game.over:
        return _("Your game is not finished. **Play** takes you back to it.")
    if game and game.played and not game.closed:
        return _("You played this daily somewhere else. Tap **Play** to put your result on this table.")
    if game and game.played:
        return _("You played this daily somewhere else, and its day has closed.")
    return _("You ended your try without a move, so it is not counted.") if game and not game.closed else None


def _period_name(period: Period | date, calendar: Calendar) -> str:
    if isinstance(period, date):
        return short_date(period)
    first = period.days(calendar.today.day)[0]
    return {
        Period.TODAY: _("today, {day}", day=short_date(first)),
        Period.YESTERDAY: _("yesterday, {day}", day=short_date(first)),
        Period.WEEK: _("week of {day}", day=short_date(first)),
        Period.LAST_WEEK: _("week of {day}", day=short_date(first)),
        Period.MONTH: month_name(first.month),
        Period.ALL_TIME: _("all time"),
    }[period]


def _buttons(key: str, period: Period | date, page: int, pages: int) -> list[list[Button]]:
    def turn_to(
        label: str, *where: object, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
    ) -> Button:
        return button(label, Do.LEADERBOARD, *where, "page", style=style, enabled=enabled)

    periods = [
        turn_to(_(name), key, each, 0, style=PRIMARY if each is period else ButtonStyle.secondary)
        for each, name in _PERIODS.items()
    ]
    paging = [
        turn_to(_("Previous"), key, period, page - 1, enabled=page > 0),
        turn_to(_("Next"), key, period, page + 1, enabled=page + 1 < pages),
    ]
    games = [turn_to(game_name(other), other, period, 0) for other in DAILY_KEYS if other != key]
    play = button(_("Play"), Do.DAILY, key, style=SUCCESS)
    return [
        paging if pages > 1 else [],
        periods[:3],
        periods[3:],
        [champions_button(key), button(_("Race ratings"), Do.RATINGS, 0)],
        [*games, play],
    ]
