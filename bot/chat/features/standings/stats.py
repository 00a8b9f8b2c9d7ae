"""`/stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Part, Picture, Screen, button, paint
from bot.chat.core.words import count, lines, listed, plain, short_date
from bot.chat.views.board import theme_of
from bot.play.daily.dailies import DAILY_KEYS
from bot.play.people.standings import DailyStats
from bot.render.calendar import render_calendar
from rules import VARIANTS

_DAYS_IN_WORDS = 14


@app_commands.command(description="See your record and streak, or another player's in this server")
@app_commands.describe(player="You, unless you choose someone else")
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await reply.send(await stats_screen(reply, player or reply.interaction.user))


async def stats_screen(reply: Reply, player: discord.abc.User) -> Screen:
    standings = reply.services.standings
    heading, practice = f"**Stats** · {plain(player.display_name)}", None
    if player.id == reply.player_id:
        record = await standings.daily_stats(player.id)
        games = await standings.practice_stats(player.id)
        practice = f"**Practice**\n{games.played} played · {games.won} won, {games.won_unassisted} unassisted"
    else:
        record = await standings.daily_stats(player.id, reply.require_server("Another player's record"))
        heading += " · in this server"
    streak = f"🔥 **Streak** · {count(record.streak.current, 'day')} · best {record.streak.best}"
    text = lines(heading, streak, *(_daily_line(record, key) for key in DAILY_KEYS), practice)
    play = [button(f"Daily {VARIANTS[key].name}", Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS]
    return Screen([text, await _calendar(reply, record), play])


def _daily_line(record: DailyStats, key: str) -> str:
    tries = [played for played in record.tries if played.key == key]
    won, points = sum(played.won for played in tries), sum(played.points for played in tries)
    return f"**Daily {VARIANTS[key].name}**\n{len(tries)} played · {won} won · {count(points, 'point')}"


async def _calendar(reply: Reply, record: DailyStats) -> Part:
    latest = sorted(record.days, reverse=True)[:_DAYS_IN_WORDS]
    words = f"Latest days played: {listed(short_date(day) + ' (won)' * record.days[day] for day in latest)}."
    preferences = await reply.services.players.preferences(reply.player_id)
    if preferences.text_board:
        return words
    data = await paint(partial(render_calendar, record.days, record.today, theme_of(preferences)))
    return Picture(data, "calendar.png", f"A calendar of dailies. {words}")
