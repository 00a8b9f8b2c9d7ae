"""`/rules`: a game on one screen, written from its variant so that the two cannot disagree."""

from discord import app_commands

from bot.chat.dispatch import answered
from bot.chat.ids import Do
from bot.chat.options import GAMES
from bot.chat.reply import Reply
from bot.chat.screen import PRIMARY, SUCCESS, Screen, button
from bot.chat.words import PAIRS, lines
from rules import VARIANTS
from rules.variants import Variant


@app_commands.command(description="Learn how to play")
@app_commands.describe(game="Pyramid, unless you choose another")
@app_commands.choices(game=GAMES)
@answered
async def rules(reply: Reply, game: str = "pyramid") -> None:
    variant = VARIANTS[game]
    buttons = [
        button(f"Play {variant.name}", Do.START, game, style=PRIMARY),
        button("Learn by playing", Do.LESSON, style=SUCCESS),
    ]
    await reply.send(Screen([_explained(variant), buttons]))


def _explained(variant: Variant) -> str:
    goal = "**every card**, stock and waste too" if variant.must_clear_all else "the **pyramid**"
    if variant.stock_top_playable:
        free = "So are the drawn card and the top of the waste."
        draw = "moves the drawn card to the waste and turns up the next"
    else:
        free = "So is the top of each waste."
        draw = f"deals one card from the stock to each of the {variant.wastes} wastes"
    passes = f"When the stock is empty, **Redeal** refills it from the waste: {variant.passes} passes in all."
    return lines(
        f"**{variant.name}** · {'one deck' if variant.decks == 1 else 'two decks'}, {variant.rows} rows",
        f"To win, clear {goal}.",
        "- Two free cards that add up to **13** leave together, whatever their suits.",
        "- An Ace is 1, a Jack 11, a Queen 12.",
        f"- A free **King** leaves {'by itself, at once' if variant.kings_leave else 'alone, with one tap'}.",
        f"- A pyramid card is **free** once both cards below it are gone. {free}",
        f"- **Draw** {draw}. You may draw instead of pairing: holding a pair back is the skill.",
        f"- {passes if variant.passes > 1 else 'You go through the stock only once.'}",
        "- With no move left, you lose. Your **score** is the cards left in the pyramid, so 0 is perfect.",
        f"-# {PAIRS}",
        "-# Par is a number of moves worth matching. `/daily` deals everyone the same game.",
    )
