"""The input of `pyramid-bot solve`: decks and deal codes, as people save them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from rules.cards import Deck, DeckError, parse_cards, without_labels, without_notes
from rules.codes import find_codes, looks_like_code

MAX_INPUT_BYTES = 1_000_000
# The most cards by which a deck with a mistake in it is expected to be long or short.
_SLIP = 4


class InputError(Exception):
    """The input as a whole cannot be used; the message names the cause."""


@dataclass(frozen=True, slots=True)
class _Row:
    """A line of the input that is not blank."""

    number: int
    follows_blank: bool
    cards: Deck
    size: int
    """How many cards it was meant to hold, the unreadable ones included."""
    error: str = ""
    code: str = ""


_Rows = list[_Row]


@dataclass(frozen=True, slots=True)
class Entry:
    """One deal of the input: a code, or cards, or what keeps it from being read."""

    first_line: int
    last_line: int
    code: str
    cards: Deck
    error: str


def read_entries(file: str, deck_size: int) -> list[Entry]:
    """Return the deals in a file, or in standard input for `-`, or raise `InputError`."""
    return [_entry(rows) for rows in _split_decks(_read_rows(_read_text(file)), deck_size)]


def _entry(rows: _Rows) -> Entry:
    errors = (
        row.error if len(rows) == 1 else f"On line {row.number}: {row.error}" for row in rows if row.error
    )
    cards = tuple(card for row in rows for card in row.cards)
    return Entry(rows[0].number, rows[-1].number, rows[0].code, cards, next(errors, ""))


def _read_text(file: str) -> str:
    name = "Standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(MAX_INPUT_BYTES + 1)
        if len(data) > MAX_INPUT_BYTES:
            raise InputError(f"{name} is over the limit of {MAX_INPUT_BYTES:,} bytes. Split it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error


def _read_rows(text: str) -> _Rows:
    rows: _Rows = []
    follows_blank = False
    for number, line in enumerate(text.splitlines(), start=1):
        bare, line = without_notes(line), without_notes(without_labels(line))
        # A label such as "Party game:" begins like a code.
        if codes := find_codes(bare) or [bare] * (looks_like_code(bare) and not _holds_only_cards(line)):
            rows += [_Row(number, follows_blank, (), 0, code=code) for code in codes]
            follows_blank = True
            continue
        try:
            cards = parse_cards(line)
            row = _Row(number, follows_blank, cards, len(cards))
        except DeckError as error:
            words = [_cards_in(word) for word in line.replace(",", " ").replace(";", " ").split()]
            cards = tuple(card for word in words for card in word)
            row = _Row(number, follows_blank, cards, len(cards) + words.count(()), str(error))
        if row.size:
            rows.append(row)
        follows_blank = not row.size
    if not rows:
        raise InputError("The input holds no cards.")
    return rows


def _holds_only_cards(line: str) -> bool:
    return not line.strip() or bool(_cards_in(line))


def _cards_in(word: str) -> Deck:
    try:
        return parse_cards(word)
    except DeckError:
        return ()


def _split_decks(rows: _Rows, deck_size: int) -> list[_Rows]:
    """Group lines into decks by layout alone, so that a deck a card short borrows none from the next."""
    decks = [[row] for row in rows if not row.cards]  # A code or a title is part of no deck.
    for section in _sections([row for row in rows if row.cards], deck_size):
        size = deck_size
        for block in _blocks(section, deck_size):
            if size >= deck_size or size + _size(block) > deck_size + _SLIP:
                decks.append([])
                size = 0
            decks[-1] += block
            size += _size(block)
    return sorted(decks, key=lambda deck: deck[0].number)


def _sections(rows: _Rows, deck_size: int) -> list[_Rows]:
    """Split where a deck surely begins: at a pyramid's apex, and around a line that holds a whole deck."""
    sections: list[_Rows] = []
    for at, row in enumerate(rows):
        is_apex = [row.size for row in rows[at : at + 3]] == [1, 2, 3]
        if at == 0 or is_apex or max(row.size, rows[at - 1].size) >= deck_size:
            sections.append([])
        sections[-1].append(row)
    return sections


def _blocks(section: _Rows, deck_size: int) -> Iterator[_Rows]:
    """Yield runs of lines that belong to one deck: paragraphs, or the lines of one that holds several."""
    starts = [at for at, row in enumerate(section) if at == 0 or row.follows_blank]
    for start, end in zip(starts, [*starts[1:], len(section)], strict=True):
        paragraph = section[start:end]
        # If the lines are very short and do not add up to whole decks, we cannot tell where the faulty deck
        # ends. Such a paragraph stays in one piece.
        divides = _size(paragraph) % deck_size == 0 or all(row.size > _SLIP for row in paragraph)
        if divides and _size(paragraph) > deck_size + _SLIP:
            yield from ([row] for row in paragraph)
        else:
            yield paragraph


def _size(rows: Sequence[_Row]) -> int:
    return sum(row.size for row in rows)
