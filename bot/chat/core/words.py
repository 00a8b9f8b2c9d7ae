"""How names, lists and times are written."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from babel import Locale
from discord.abc import User
from discord.utils import format_dt

from bot.language import N_, _, current

_JOINERS = "\u200c\u200d"
_SUIT = re.compile("([♣♦♥♠])[\ufe0e\ufe0f]?")
_ORDINALS = {
    # Translators: a place in a table, in the ordinal form that CLDR calls "one" (English: 1st, 21st).
    "one": N_("{place}st"),
    # Translators: CLDR's ordinal form "two". Without one in your language, repeat the form "other".
    "two": N_("{place}nd"),
    # Translators: CLDR's ordinal form "few". Without one in your language, repeat the form "other".
    "few": N_("{place}rd"),
    # Translators: CLDR's ordinal form "other" (English: 4th).
    "other": N_("{place}th"),
}


def text_suits(text: str) -> str:
    """Keep suit symbols as text: as emoji, spades and clubs vanish on Discord's dark theme."""
    return _SUIT.sub(lambda suit: suit[1] + "\ufe0e", text)


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def listed(items: Iterable[str]) -> str:
    return ", ".join(items) or _("none")


def ordinal(place: int) -> str:
    return _(_ORDINALS.get(_ordinal_form(current(), place), _ORDINALS["other"]), place=place)


@lru_cache(maxsize=256)
def _ordinal_form(language: str, place: int) -> str:
    return Locale.parse(language).ordinal_form(place)


def moment(when: datetime) -> str:
    """Write a time that each reader sees in their own zone."""
    return f"{format_dt(when, 'R')} ({format_dt(when, 't')})"


def one_line(text: str) -> str:
    """Drop line breaks, and the invisible characters that reorder or hide text.

    Zero-width joiners stay, because some emoji are made with them.
    """
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cf") or char in _JOINERS
    )
    return "".join(kept)


def small(*parts: str | None) -> str:
    """Write each part as a line of small print."""
    return lines(*(f"-# {part}" for part in parts if part))


def person_name(user: User) -> str:
    """Choose what to call a person: their display name, or their username if none of that is visible."""
    return one_line(user.display_name) or user.name


def plain(text: str) -> str:
    """Make a person's text read as typed: no markdown, mention, link or change of direction."""
    # discord.py's escape_markdown lets links, tags and direction marks through.
    text = re.sub(r"[\\*_~|`\[\]<>#]", r"\\\g<0>", one_line(text))
    # At the start of a line, "- " and "1. " would begin a list.
    text = re.sub(r"^(\d*)([-.] )", r"\1\\\2", text)
    text = re.sub(r"[@<]|:(?=[/\w])|(?<=\w)\.(?=\w+/)", "\\g<0>\u200b", text)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text
