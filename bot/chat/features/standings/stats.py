"""`/stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Part, Picture, Screen, button, paint
from bot.chat.core.words import dotted, lines, listed, plain
from bot.chat.views.pictures import theme_of
from bot.language import N_, _, ngettext, short_date
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.records import DailyStats
from bot.render.calendar import render_calendar

_DAYS_IN_WORDS = 14


@app_commands.command(description=N_("See your record and streak, or another player's in this server"))
@app_commands.describe(player=N_("You, unless you choose someone else"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await reply.send(await stats_screen(reply, player or reply.interaction.user))


async def stats_screen(reply: Reply, player: discord.abc.User) -> Screen:
    standings = reply.services.standings
    heading, practice = dotted(_("**Stats**"), plain(player.display_name)), None
    if player.id == reply.player_id:
        record = await standings.daily_stats(player.id)
        games = vars(await standings.practice_stats(player.id))
        practice = lines(
            _("**Practice**"), _("{played} played · {won} won, {won_unassisted} unassisted", **games)
        )
    else:
        record = await standings.daily_stats(player.id, reply.require_server())
        heading = dotted(heading, _("in this server"))
    streak = ngettext(
        "🔥 **Streak** · {count} day · best {best}",
        "🔥 **Streak** · {count} days · best {best}",
        record.streak.current,
        best=record.streak.best,
    )
    text = lines(heading, streak, *(_daily_lines(record, key) for key in DAILY_KEYS), practice)
    play = [
        button(_("Daily {game}", game=game_name(key)), Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS
    ]
    return Screen([text, await _calendar(reply, record), play])


def _daily_lines(record: DailyStats, key: str) -> str:
    tries = [played for played in record.tries if played.key == key]
    won, points = sum(played.won for played in tries), sum(played.points for played in tries)
    counts = _("{played} played · {won} won", played=len(tries), won=won)
    return lines(
        _("**Daily {game}**", game=game_name(key)),
        dotted(counts, ngettext("{count} point", "{count} points", points)),
    )


async def _calendar(reply: Reply, record: DailyStats) -> Part:
    latest = sorted(record.days, reverse=True)[:_DAYS_IN_WORDS]
    days = (
        _("{day} (won)", day=short_date(day)) if record.stars[day] > 1 else short_date(day) for day in latest
    )
    words = _("Latest days played: {days}.", days=listed(days))
    if reply.preferences.text_board:
        return words
    data = await paint(
        partial(
            render_calendar,
            {d: s > 1 for d, s in record.stars.items()},
            record.today,
            theme_of(reply.preferences),
        )
    )
    return Picture(data, "calendar.png", f"{_('A calendar of dailies.')} {words}")
