"""`pyramid-bot solve`: read decks from a file, solve each, and print the moves in cards."""

import argparse
import json
import math
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from rules.cards import Deck, DeckError, ordered_deck, parse_cards, write_cards
from rules.moves import Line
from rules.position import Position
from rules.solver import Result, Verdict, solve
from rules.variants import VARIANTS, HouseRuleError, Variant

MAX_INPUT_BYTES = 1_000_000
_WRONG_DECK, _WRONG_INPUT = 1, 2
# The most cards by which a deck with a mistake in it is expected to be long or short.
_SLIP = 4
# What people put before cards: "1." or "Stock:".
_LABEL = re.compile(r"^\s*(?:\d+[.):](?=\s)|(?:deck|deal|game|pyramid|row|stock)\s*\d*\s*:)", re.IGNORECASE)


class _InputError(Exception):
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


_Rows = list[_Row]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help=f"decks as UTF-8 text, at most {MAX_INPUT_BYTES:,} bytes; - is standard input",
    )
    parser.add_argument(
        "--game", choices=VARIANTS, default="pyramid", help="the rules (default: %(default)s)"
    )
    parser.add_argument("--rows", type=int, help="house rule: the rows of the pyramid")
    parser.add_argument("--passes", type=int, help="house rule: the passes through the stock")
    parser.add_argument("--shortest", action="store_true", help="look for the win with the fewest moves")
    parser.add_argument(
        "--seconds", type=_seconds, default=10.0, help="the limit for each deck (default: 10)"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each deck")


def run(args: argparse.Namespace) -> int:
    """Return 0, or 1 if some deck was wrong, or 2 if the input could not be used at all."""
    from tqdm import tqdm

    try:
        variant = VARIANTS[args.game].with_house_rules(rows=args.rows, passes=args.passes)
        decks = _split_decks(_read_rows(_read_text(args.file)), len(ordered_deck(variant.decks)))
    except (_InputError, HouseRuleError) as error:
        print(error, file=sys.stderr)
        return _WRONG_INPUT
    status = 0
    for rows in tqdm(decks, unit="deck", leave=False, disable=None):
        first, last = rows[0].number, rows[-1].number
        where = f"Line {first}" if first == last else f"Lines {first}-{last}"
        try:
            position = _deal(variant, rows)
        except DeckError as error:
            status = _WRONG_DECK
            tqdm.write(f"{where}: {error}", file=sys.stderr)
            if args.json:
                tqdm.write(json.dumps({"line": first, "error": str(error)}))
            continue
        result = solve(position, args.seconds, args.shortest)
        if args.json:
            tqdm.write(json.dumps(_as_json(rows, position, result)))
        else:
            tqdm.write(f"{where}: {_as_text(position, result, args)}")
    return status


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above zero")


def _read_text(file: str) -> str:
    name = "Standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(MAX_INPUT_BYTES + 1)
        if len(data) > MAX_INPUT_BYTES:
            raise _InputError(f"{name} is over the limit of {MAX_INPUT_BYTES:,} bytes. Split it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise _InputError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise _InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error


def _read_rows(text: str) -> _Rows:
    rows: _Rows = []
    follows_blank = False
    for number, line in enumerate(text.splitlines(), start=1):
        line = _LABEL.sub("", line.partition("#")[0])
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
        raise _InputError("The input holds no cards.")
    return rows


def _cards_in(word: str) -> Deck:
    try:
        return parse_cards(word)
    except DeckError:
        return ()


def _split_decks(rows: _Rows, deck_size: int) -> list[_Rows]:
    """Group lines into decks by layout alone, so that a deck a card short borrows none from the next."""
    decks = [[row] for row in rows if not row.cards]  # A title, say: named, but part of no deck.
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
        # Among very short lines that do not add up, nothing shows where the wrong deck ends.
        divides = _size(paragraph) % deck_size == 0 or all(row.size > _SLIP for row in paragraph)
        if divides and _size(paragraph) > deck_size + _SLIP:
            yield from ([row] for row in paragraph)
        else:
            yield paragraph


def _size(rows: Sequence[_Row]) -> int:
    return sum(row.size for row in rows)


def _cards(rows: _Rows) -> Deck:
    return tuple(card for row in rows for card in row.cards)


def _deal(variant: Variant, rows: _Rows) -> Position:
    for row in rows:
        if row.error:
            raise DeckError(row.error if len(rows) == 1 else f"On line {row.number}: {row.error}")
    cards = _cards(rows)
    try:
        return Position.deal(variant, cards)
    except DeckError as error:
        fitting = [key for key, other in VARIANTS.items() if len(ordered_deck(other.decks)) == len(cards)]
        if fitting and variant.key not in fitting:
            advice = f"It has {len(cards)} cards, not those of {variant.name}. Try --game {fitting[0]}."
            raise DeckError(advice) from error
        if len(cards) > 1.5 * len(ordered_deck(variant.decks)):
            raise DeckError(f"{error} Put a blank line between decks.") from error
        raise


def _in_cards(position: Position, moves: Line) -> Iterator[str]:
    for move in moves:
        yield " + ".join(str(position.exposed[place]) for place in move.places) or move.kind
        position = position.play(move)


def _as_json(rows: _Rows, position: Position, result: Result) -> dict[str, object]:
    return {
        "line": rows[0].number,
        "game": position.variant.key,
        "deck": write_cards(_cards(rows)),
        "verdict": result.verdict,
        "is_shortest": result.is_shortest,
        "moves": [str(move) for move in result.moves],
        "cards": list(_in_cards(position, result.moves)),
    }


def _as_text(position: Position, result: Result, args: argparse.Namespace) -> str:
    if result.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    if result.verdict is Verdict.UNKNOWN:
        return f"unknown (no win and no proof within the memory limit and --seconds {args.seconds:g})"
    claim = (
        ", the fewest possible" if result.is_shortest else ", not proved the fewest" if args.shortest else ""
    )
    lines = [f"winnable in {len(result.moves)} moves{claim}"]
    for number, (move, cards) in enumerate(
        zip(result.moves, _in_cards(position, result.moves), strict=True), 1
    ):
        # The places tell two identical cards apart.
        lines.append(f"{number:5}. {cards:7}  ({move})" if move.places else f"{number:5}. {cards}")
    return "\n".join(lines)
