"""`/daily`, and sharing its result."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.core.dispatch import answered, dispatcher_of, gated
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import GOLD, GREEN, PRIMARY, Screen, button
from bot.chat.core.words import count, dotted, lines, plain, short_date
from bot.chat.features.practice.starting import show_new_board
from bot.chat.typed.dates import read_date
from bot.chat.views.board import against_par, practice_is_private
from bot.chat.views.options import DAILY_GAMES, MAX_CHOICES, known_game
from bot.play.game.modes import Action, require
from rules import Position
from rules.moves import row_of


@gated
async def suggest_dates(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    services = dispatcher_of(interaction).services
    today = (await services.days.calendar()).today.day
    choices = []
    for day in await services.dailies.past_days():
        name = f"{day}, {day:%A} {day.day} {day:%B}" + (" (yesterday)" if (today - day).days == 1 else "")
        if all(word in name.lower() for word in typed.lower().split()):
            choices.append(Choice(name=name, value=str(day)))
    return choices[:MAX_CHOICES]


@app_commands.command(description="Play today's deal, the same for everyone: one ranked try")
@app_commands.describe(
    game="Pyramid, unless you choose Anubis", date="Practise a past daily, such as: yesterday"
)
@app_commands.choices(game=DAILY_GAMES)
@app_commands.autocomplete(date=suggest_dates)
@answered
async def daily(reply: Reply, game: str = "pyramid", date: Range[str, 1, 100] | None = None) -> None:
    await _open_daily(reply, game, date)


@on(Do.DAILY)
async def play_today(reply: Reply, key: str) -> None:
    await _open_daily(reply, known_game(key, DAILY_GAMES), None)


@on(Do.SHARE)
async def share(reply: Reply, game_id: str) -> None:
    game = await reply.services.games.load(game_id, reply.player_id)
    require(game, Action.SHARE)
    result, streak = game.result, (await reply.services.standings.daily_stats(reply.player_id)).streak.current
    text = lines(
        dotted(
            f"**Daily {game.variant.name}**",
            short_date(game.day) if game.day else None,
            plain(reply.interaction.user.display_name),
        ),
        emoji_pyramid(game.position),
        dotted("🏆 Won" if result.won else None, f"Score {result.score}", against_par(game)),
        dotted(count(result.points, "point"), f"🔥 {streak}-day streak" if streak else None),
    )
    play = [button("Play", Do.DAILY, game.key, style=PRIMARY)]
    await reply.send(Screen([text, play], GREEN if result.won else GOLD), private=False)


def emoji_pyramid(position: Position) -> str:
    """Show which places were cleared, and nothing of their cards."""
    # An en space is about half an emoji wide. Discord would trim it without the zero-width space before.
    rows = ["\u200b" + "\u2002" * (position.variant.rows - row - 1) for row in range(position.variant.rows)]
    for number, card in enumerate(position.pyramid):
        rows[row_of(number)] += "🟫" if card else "🟩"
    return lines(*rows)


async def _open_daily(reply: Reply, key: str, typed_date: str | None) -> None:
    services = reply.services
    calendar = await services.days.calendar()
    day = read_date(typed_date, calendar.today.day) if typed_date else None
    if day is None or calendar.open_day(day):
        game = await services.dailies.ranked_game(reply.player_id, key, day)
        await services.games.touch(game)
        if member := reply.member:
            await services.dailies.enter(game, member)
        return await show_new_board(reply, game)
    game = await services.practice.past_daily(
        reply.player_id, key, day, private=await practice_is_private(reply)
    )
    # The private message of the ranked try is long gone by the time its review opens.
    ranked = await services.dailies.own_game(reply.player_id, key, day)
    await show_new_board(reply, game, [button("See my ranked try", Do.BOARD, ranked.id)] if ranked else None)
