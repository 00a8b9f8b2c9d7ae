"""The words for cards and moves in the player's language."""

import re
from collections.abc import Iterable
from functools import cache

from bot.chat.typed.vocabulary import Vocabulary, folded, in_english
from bot.language import current, pgettext

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

_NOTATION = re.compile(r"\W*(?:(?:10|[2-9atjqk])[cdhs]\W*){2}")
_SUIT_FIRST = re.compile(
    rf"\b({'|'.join(SUIT_NAMES.values())})[\s-]+({'|'.join(RANK_NAMES)}|1[0-3]|[1-9atjqk])\b"
)


def vocabulary() -> Vocabulary:
    return _vocabulary(current())


@cache
def _vocabulary(_language: str) -> Vocabulary:
    return {
        # Translators: every way of typing it, with commas between. Accents and capitals do not matter.
        "draw": pgettext("typed move", "draw"),
        "redeal": pgettext("typed move", "redeal"),
        "undo": pgettext("typed move", "undo"),
        "hint": pgettext("typed move", "hint"),
        "give up": pgettext("typed move", "give up"),
        "ace": pgettext("typed move", "ace"),
        "two": pgettext("typed move", "two"),
        "three": pgettext("typed move", "three"),
        "four": pgettext("typed move", "four"),
        "five": pgettext("typed move", "five"),
        "six": pgettext("typed move", "six"),
        "seven": pgettext("typed move", "seven"),
        "eight": pgettext("typed move", "eight"),
        "nine": pgettext("typed move", "nine"),
        "ten": pgettext("typed move", "ten"),
        "jack": pgettext("typed move", "jack"),
        "queen": pgettext("typed move", "queen"),
        "king": pgettext("typed move", "king"),
        "clubs": pgettext("typed move", "clubs"),
        "diamonds": pgettext("typed move", "diamonds"),
        "hearts": pgettext("typed move", "hearts"),
        "spades": pgettext("typed move", "spades"),
        # Translators: small words that change nothing. Never a, b, c, d, h, j, k, p, q, s, t or w.
        "": pgettext("typed move", "and, with, of, the"),
    }


def translated(text: str) -> str:
    """Return a typed move in English words, with each rank before its suit."""
    # In several languages "as" is the word for Ace. In a pair such as "as qh" it means the A♠, so text that
    # is two cards in the notation is not translated.
    if _NOTATION.fullmatch(folded(text)):
        return folded(text)
    # `folded` turns a suit symbol into a letter. Put a space before the symbol first, or that letter would
    # join the rank before it and make a different word.
    text = folded(re.sub(r"(?<=[^\W\d])(?=[♣♦♥♠♧♢♡♤])", " ", text))
    # German writes a suit and a rank as one word.
    suits, ranks = _any_word_for(SUIT_NAMES.values()), _any_word_for(RANK_NAMES)
    text = in_english(re.sub(rf"\b({suits})({ranks})\b", r"\1 \2", text), vocabulary()).strip(' "„“«')
    return _SUIT_FIRST.sub(r"\2 \1", text) if _SUIT_FIRST.match(text) else text


def _any_word_for(names: Iterable[str]) -> str:
    return "|".join(word for name in names for word in own_words(name))


def own_words(english: str) -> list[str]:
    """Return the words of the player's language for one English word."""
    return re.findall(r"\w+", folded(vocabulary().get(english, "")))
