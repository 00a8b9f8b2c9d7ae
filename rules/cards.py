"""Cards and decks, in the stored notation and as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
KING = 13
MAX_DECK_TEXT = 4000

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"""[\s,;|/\\()\[\]{}"'`“”‘’*.–—-]+""")
_CARD = re.compile("(10|[2-9atjqk])([cdhs])")
_COMMENT = re.compile("#.*")
_COMMENT_BEFORE_CARDS = re.compile(rf"#.*?(?=\b{_CARD.pattern}\W+{_CARD.pattern}\b|$)")
# What people put before cards: "Stock:", "Row 3:", "Deal #2:" or "1.". Discord turns line breaks into
# spaces, so a label may stand anywhere.
_LABEL = re.compile(
    r"\b(?:deck|deal|game|row|columns?|stock|(?:par |relaxed |double )?pyramid"
    r"|anubis|relaxed|apophis|giza|king tut|triangle)(?: *#?\d+)? *:"
    r"|\b(?:pyramid|columns|stock)\b"
    r"|(?<![^\s,;])\d+[.):]"
)
_UP_TO_A_COLON = re.compile(r"(#?[^:#\r\n]*)(#\d+ *:|:)?")
_WHOLE_CARDS = re.compile(r"(?<![^\W_])(?:(?:10|[2-9atjqk]) ?[cdhs])+(?![^\W_])")
# An ace that is also a word, as in "as dealt" or "ad hoc", with another word after it.
_ACE_OR_WORD = re.compile(rf"a ?[cdhs] +(?=[^\W\d_])(?!{_WHOLE_CARDS.pattern})")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MOST_NAMED = 8


class DeckError(ValueError):
    """A deck is wrong; the message names the cause."""


class UnreadableCardsError(DeckError):
    """Some `words` are no cards. Each is cut to a length that fits in a message."""

    def __init__(self, words: tuple[str, ...]) -> None:
        super().__init__(words)
        self.words = words

    def __str__(self) -> str:
        words = _some([f'"{word}"' for word in self.words])
        return f"Cannot read {words}. Write a card as rank then suit: Ah, 10♦, Ks."


class DeckTooLongError(DeckError):
    def __init__(self, length: int, limit: int) -> None:
        super().__init__(length, limit)
        self.length, self.limit = length, limit

    def __str__(self) -> str:
        return f"A deck takes at most {self.limit:,} characters; this is {self.length:,}."


class WrongCardsError(DeckError):
    """The cards can be read, but are not whole decks."""

    def __init__(self, count: int, expected: int, missing: "Deck", extra: "Deck") -> None:
        super().__init__(count, expected, missing, extra)
        self.count, self.expected, self.missing, self.extra = count, expected, missing, extra

    def __str__(self) -> str:
        causes = [] if self.count == self.expected else [f"It has {self.count} cards, not {self.expected}."]
        for cause, cards in (("Missing", self.missing), ("Extra", self.extra)):
            if cards:
                causes.append(f"{cause}: {_some([card.label for card in cards])}.")
        return " ".join(causes)


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King) and a letter of `SUITS`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    @property
    def rank_label(self) -> str:
        """The rank as a card prints it."""
        return "10" if self.rank == 10 else RANKS[self.rank - 1]

    @property
    def label(self) -> str:
        """The card as players read it: `10♦`."""
        return self.rank_label + SUIT_SYMBOLS[self.suit]


Deck = tuple[Card, ...]

_ONE_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(1, KING + 1))
_BY_NOTATION = {str(card): card for card in _ONE_DECK}


def ordered_deck(decks: int) -> Deck:
    """Return the cards in the order every shuffle starts from. Deal codes depend on it."""
    return _ONE_DECK * decks


def write_cards(cards: Iterable[Card]) -> str:
    """Return cards in the stored notation."""
    return " ".join(map(str, cards))


def read_cards(notation: str) -> Deck:
    """Undo `write_cards`. What a person typed goes to `parse_deck` instead."""
    return tuple(_BY_NOTATION[word] for word in notation.split())


def tidy(text: str) -> str:
    """Return typed text in lower case, with letters for suit symbols and nothing invisible."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_SUIT_LETTERS)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def rank_of(word: str) -> int:
    """Return the rank that `10` or a letter of `RANKS` stands for."""
    return 10 if word == "10" else RANKS.index(word.upper()) + 1


def without_notes(text: str) -> str:
    """Return tidied text without its labels and its comments, which run from `#` to the end of the line."""
    return "\n".join(_COMMENT.sub("", _LABEL.sub(" ", line)) for line in tidy(text).splitlines())


def without_labels(text: str) -> str:
    """Return tidied text without labels in any language, such as "Talon:".

    A label runs from the previous card, or the start of the line, to a colon.
    """

    def cards_only(stretch: re.Match[str]) -> str:
        words, colon = stretch.groups()
        end = _end_of_cards(words, begins_line=stretch.string[stretch.start() - 1 : stretch.start()] != ":")
        # "#2:" belongs to a label such as "Puzzle #2:". With no word before it, it begins a comment.
        is_label = colon == ":" or (colon and any(map(str.isalpha, words[end:])))
        return f"{words[:end]} " if is_label and not words.startswith("#") else stretch[0]

    return _UP_TO_A_COLON.sub(cards_only, tidy(text))


def _end_of_cards(words: str, *, begins_line: bool) -> int:
    """Return where the cards end in the words before a colon, and so where its label begins."""
    end = 0
    for cards in _WHOLE_CARDS.finditer(words):
        ace = _ACE_OR_WORD.match(words, cards.start())
        after_word = any(map(str.isalpha, words[end : cards.start()])) or (begins_line and not end)
        # Before a label that we know, as in "As Row 2:", it is a card all the same.
        if not (ace and after_word) or _LABEL.fullmatch(words[ace.end() :] + ":"):
            end = cards.end()
    return end


def parse_cards(text: str) -> Deck:
    """Read any number of cards as people type them, or raise `DeckError` naming what is unreadable."""
    text = re.sub(r"\b(10|[2-9atjqk]) ([cdhs])\b", r"\1\2", without_notes(without_labels(text)))
    words = [word for word in _SEPARATORS.split(text) if word]
    if unreadable := tuple(word[:12] for word in words if _CARD.sub("", word)):
        raise UnreadableCardsError(tuple(_CONTROL.sub("\ufffd", word) for word in unreadable))
    return tuple(Card(rank_of(rank), suit) for word in words for rank, suit in _CARD.findall(word))


def parse_deck(text: str) -> Deck:
    """Read one or two whole decks as people type them, or raise `DeckError` (a `ValueError`)."""
    if len(text) > MAX_DECK_TEXT:
        raise DeckTooLongError(len(text), MAX_DECK_TEXT)
    cards = parse_cards(text)
    if len(cards) not in (52, 104) and "\n" not in text.strip():
        # Discord joins a pasted file into one line, so a "#" comment swallows the cards after it. Read it
        # again, ending each comment where two cards in a row follow.
        cards = parse_cards(_COMMENT_BEFORE_CARDS.sub(" ", _LABEL.sub(" ", without_labels(text))))
    check_deck(cards, decks=1 if len(cards) <= 78 else 2)
    return cards


def check_deck(cards: Sequence[Card], decks: int) -> None:
    """Raise `DeckError` unless `cards` are exactly that many whole decks."""
    have, want = Counter(cards), Counter(ordered_deck(decks))
    if have != want:
        missing, extra = tuple((want - have).elements()), tuple((have - want).elements())
        raise WrongCardsError(len(cards), want.total(), missing, extra)


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
