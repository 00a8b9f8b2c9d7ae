"""The guided first game: a small deal whose every move teaches one thing."""

from typing import NamedTuple

from rules import Move
from rules.variants import Variant

LESSON = Variant("lesson", "First game", rows=4)
# Saved lessons replay against these cards and steps, so a different lesson needs a different key.
CARDS = "3s Jd 5c Qs 9c Ah 6h 7s Kc 4d Td 2c 8h"


class Step(NamedTuple):
    move: Move
    teaching: str


STEPS = tuple(
    Step(Move.parse(move), teaching)
    for move, teaching in (
        ("p6+p7", "Two cards that add up to **13** leave together. Tap **6♥ + 7♠** below."),
        ("p8", "9 + 4 is 13, but the 9♣ is **covered** by the K♣. A King is 13 and leaves alone."),
        ("p4+p9", "Both cards below the 9♣ are gone, so it is **free**. Pair it with the 4♦."),
        ("p3+p5", "An Ace is 1, a Jack 11 and a Queen 12. So Q♠ + A♥ makes 13."),
        ("draw", "The **drawn card**, 10♦, pairs with nothing free. Tap **Draw** to turn up the next."),
        ("p1+s", "The 10♦ went to the **waste**. The new drawn card, 2♣, pairs with the Jack."),
        ("p2+s", "When the drawn card leaves, the next turns up by itself. Take 5♣ + 8♥."),
        ("p0+w0", "The top of the waste is free too. Clear **every card** to win."),
    )
)
