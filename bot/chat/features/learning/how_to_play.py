"""`/rules`: a game on one screen, written from its variant so that the two cannot disagree."""

from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Screen, button
from bot.chat.core.words import PAIRS, lines
from bot.chat.views.options import GAMES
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
    goal = "**every card**, the stock too" if variant.must_clear_all else "the **pyramid**"
    if variant.stock_top_playable:
        free, draw = "the drawn card and the top waste card", "turns up the next card"
    else:
        free, draw = "the top of each waste", f"deals a card to each of {variant.wastes} wastes"
    passes = f"**Redeal** refills the stock, for {variant.passes} passes in all."
    return lines(
        f"**{variant.name}** · {'one deck' if variant.decks == 1 else 'two decks'}, {variant.rows} rows",
        f"To win, clear {goal}.",
        "**Pair** free cards that make 13. An Ace is 1, a Jack 11, a Queen 12. "
        f"A free King leaves {'by itself' if variant.kings_leave else 'alone'}.",
        f"-# {PAIRS}",
        f"**Free** cards are the pyramid's uncovered ones, plus {free}.",
        f"**Draw** {draw}. {passes if variant.passes > 1 else 'You go through the stock once.'}",
        "You lose with no move left, so think before you take a pair.",
        "-# Score: cards left in the pyramid, so 0 is perfect. Par: the moves to match.",
    )
