"""How cards, moves, names and times are written."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime

from discord.utils import format_dt

from bot.render.twins import twin_marks
from rules import VARIANTS, Move, Position
from rules.cards import SUIT_NAMES, Card
from rules.moves import Place
from rules.variants import Variant

PAIRS = "A+Q · 2+J · 3+10 · 4+9 · 5+8 · 6+7 · K"

_COURT = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_JOINERS = "\u200c\u200d"


def text_suits(text: str) -> str:
    """Keep suit symbols as text: as emoji, spades and clubs vanish on Discord's dark theme."""
    return re.sub("([♣♦♥♠])[\ufe0e\ufe0f]?", "\\1\ufe0e", text)


def card_labels(position: Position, *, spoken: bool = False) -> dict[Place, str]:
    """Name each free card. Identical cards get the letters that the picture shows on them."""
    marks = twin_marks(position)
    return {
        place: (spoken_card(card) if spoken else card.label)
        + (f" ({marks[place]})" if place in marks else "")
        for place, card in position.exposed.items()
    }


def spoken_card(card: Card) -> str:
    return f"{_COURT.get(card.rank, card.rank)} of {SUIT_NAMES[card.suit]}"


def move_label(position: Position, move: Move) -> str:
    labels = card_labels(position)
    return " + ".join(labels[place] for place in move.places) or move.kind.capitalize()


def game_name(variant: Variant) -> str:
    """Name a rule set, house rules included."""
    standard = VARIANTS.get(variant.key, variant)
    changes = [f"{variant.rows} rows"] * (variant.rows != standard.rows)
    changes += [count(variant.passes, "pass", "passes")] * (variant.passes != standard.passes)
    return ", ".join([variant.name, *changes])


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def listed(items: Iterable[str]) -> str:
    return ", ".join(items) or "none"


def short_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def moment(when: datetime) -> str:
    """Write a time that each reader sees in their own zone."""
    return f"{format_dt(when, 'R')} ({format_dt(when, 't')})"


def one_line(text: str) -> str:
    """Drop line breaks, and the invisible characters that reorder or hide text. Joiners shape emoji."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cf") or char in _JOINERS
    )
    return "".join(kept)


def plain(text: str) -> str:
    """Make a person's text read as typed in mid-line: no markdown, mention, link or change of direction."""
    # discord.py's escape_markdown lets links, tags and direction marks through.
    text = re.sub(r"[\\*_~|`\[\]<>#]", r"\\\g<0>", one_line(text))
    text = re.sub(r"[@<]|:(?=[/\w])|(?<=\w)\.(?=\w+/)", "\\g<0>\u200b", text)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text
