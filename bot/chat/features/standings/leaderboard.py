"""`/leaderboard`."""

import math

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, Screen, button
from bot.chat.core.words import count, dotted, lines, moment, plain, short_date
from bot.chat.views.options import DAILY_GAMES, known_game
from bot.play.base.days import Calendar, turn_of
from bot.play.daily.dailies import DAILY_KEYS
from bot.play.people.standings import Period, Standing
from rules import VARIANTS

PAGE_ROWS = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@app_commands.command(description="See who does best at the dailies in this server")
@app_commands.describe(game="Pyramid, unless you choose Anubis", period="Today, unless you choose another")
@app_commands.choices(
    game=DAILY_GAMES, period=[Choice(name=period.capitalize(), value=period.value) for period in Period]
)
@answered
async def leaderboard(reply: Reply, game: str = "pyramid", period: str = "today") -> None:
    reply.likely_private = False
    await reply.send(await table_screen(reply, game, Period(period), 0, public=True), private=False)


@on(Do.TABLE)
async def open_table(reply: Reply, key: str, period: Period, page: int, part_of_table: str = "") -> None:
    """Paging a public table opens a private copy, so that nobody's table changes under them."""
    screen = await table_screen(reply, known_game(key, DAILY_GAMES), period, page)
    await (reply.replace if part_of_table else reply.send)(screen)


def standing_line(standing: Standing, period: Period, *, own: bool = False) -> str:
    total = standing.total
    if not period.is_one_day:
        detail = f"{count(total.points, 'pt')} · {total.won}/{total.played} won"
    elif total.won:
        detail = f"won in {total.moves} · {count(total.points, 'pt')}"
    else:
        detail = f"score {total.score}, {total.cards_left} left · {count(total.points, 'pt')}"
    place = _MEDALS.get(standing.place, f"`{standing.place}`")
    return f"{place} **{plain(total.name)}**{' (you)' if own else ''} · {detail}"


async def table_screen(reply: Reply, key: str, period: Period, page: int, *, public: bool = False) -> Screen:
    """A `public` table is read by everyone, so it calls nobody "you"."""
    server_id = reply.require_server("A leaderboard")
    calendar = await reply.services.days.calendar()
    table = await reply.services.standings.table(server_id, key, period, calendar)
    pages = max(1, math.ceil(len(table) / PAGE_ROWS))
    page = min(max(page, 0), pages - 1)
    shown = table[page * PAGE_ROWS :][:PAGE_ROWS]
    own = next((standing for standing in table if standing.total.player_id == reply.player_id), None)
    rows = [standing_line(standing, period, own=standing is own and not public) for standing in shown]
    if own and own not in shown:
        rows += ["⋯", standing_line(own, period, own=not public)]
    elif not rows:
        rows = ["No results here yet. Play today's deal and take first place!"]
    elif not own:
        who = plain(reply.interaction.user.display_name) if public else "you"
        rows.append(f"-# Not on this table: {who}")
    heading = f"**Daily {VARIANTS[key].name}** · {_period_name(period, calendar)}"
    footer = dotted(
        f"Page {page + 1} of {pages}" if pages > 1 else None, f"Next deal {moment(turn_of(calendar.today))}"
    )
    return Screen([lines(heading, *rows, f"-# {footer}"), *_buttons(key, period, page, pages)])


def _period_name(period: Period, calendar: Calendar) -> str:
    first, _ = period.days(calendar.today.day)
    names = {
        Period.WEEK: f"week of {short_date(first)}",
        Period.MONTH: f"{first:%B}",
        Period.ALL_TIME: "all time",
    }
    return names.get(period, f"{period}, {short_date(first)}")


def _buttons(key: str, period: Period, page: int, pages: int) -> list[list[Button]]:
    # The last argument keeps ids distinct where two buttons lead to the same page.
    periods = [
        button(
            each.capitalize(),
            Do.TABLE,
            key,
            each,
            0,
            "period",
            style=PRIMARY if each is period else ButtonStyle.secondary,
        )
        for each in Period
    ]
    paging = [
        button("Previous", Do.TABLE, key, period, page - 1, "page", enabled=page > 0),
        button("Next", Do.TABLE, key, period, page + 1, "page", enabled=page + 1 < pages),
    ]
    games = [
        button(VARIANTS[other].name, Do.TABLE, other, period, 0, "game")
        for other in DAILY_KEYS
        if other != key
    ]
    return [periods, [*(paging if pages > 1 else []), *games, button("Play", Do.DAILY, key, style=SUCCESS)]]
