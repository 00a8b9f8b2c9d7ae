"""`pyramid-bot solve`: read deals from a file, solve each, and print the moves in cards."""

import argparse
import json
import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from bot.ops.deal_file import MAX_INPUT_BYTES, Entry, InputError, read_entries
from bot.ops.played_moves import PlayedMoveError, describe, in_cards, play_typed, read_played
from rules.cards import Deck, DeckError, check_deck, ordered_deck, write_cards
from rules.codes import CodeError, DealCode
from rules.moves import Line, Move
from rules.position import Position
from rules.solver import Result, Verdict, solve
from rules.variants import PYRAMID, VARIANTS, HouseRuleError, Variant

_WRONG_DECK, _WRONG_INPUT = 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help=f"decks or deal codes as UTF-8 text, at most {MAX_INPUT_BYTES:,} bytes; - is standard input",
    )
    parser.add_argument(
        "--game", choices=VARIANTS, help="the rules (default: those of a deal code, or else pyramid)"
    )
    parser.add_argument("--rows", type=int, help="house rule: the rows of the pyramid")
    parser.add_argument("--passes", type=int, help="house rule: the passes through the stock")
    parser.add_argument(
        "--covered-pairs",
        action="store_true",
        default=None,
        help="house rule: a card may pair with its last cover",
    )
    parser.add_argument(
        "--after",
        metavar="MOVES",
        default="",
        help='solve from after these moves, such as "p21+p25 draw 6h+7s"',
    )
    parser.add_argument("--shortest", action="store_true", help="look for the win with the fewest moves")
    parser.add_argument(
        "--seconds", type=_seconds, default=10.0, help="the limit for each deck (default: 10)"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each deck")


def run(args: argparse.Namespace) -> int:
    """Return 0, or 1 if some deck was wrong, or 2 if the input could not be used at all."""
    from tqdm import tqdm

    try:
        played = read_played(args.after)
        entries = read_entries(args.file, len(ordered_deck(VARIANTS[args.game or PYRAMID.key].decks)))
        if args.game or not any(entry.code for entry in entries):
            _rules(PYRAMID, args)  # Options that fit no deal are refused once, not for each.
    except (InputError, HouseRuleError, PlayedMoveError) as error:
        print(error, file=sys.stderr)
        return _WRONG_INPUT
    status = 0
    for entry in tqdm(entries, unit="deck", leave=False, disable=None):
        first, last = entry.first_line, entry.last_line
        where = f"Line {first}" if first == last else f"Lines {first}-{last}"
        try:
            variant, deck = _deal(entry, args)
            position = play_typed(Position.deal(variant, deck), played)
        except (DeckError, CodeError, HouseRuleError, PlayedMoveError) as error:
            status = _WRONG_DECK
            tqdm.write(f"{where}: {error}", file=sys.stderr)
            if args.json:
                tqdm.write(json.dumps({"line": first, "error": str(error)}))
            continue
        result = solve(position, args.seconds, args.shortest)
        if args.json:
            tqdm.write(json.dumps(_as_json(first, deck, position, result)))
        else:
            tqdm.write(f"{where}: {_as_text(position, result, args)}")
    return status


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above zero")


def _rules(own: Variant, args: argparse.Namespace) -> Variant:
    """Return a deal's own rules, each replaced by its option if that is given."""
    game = VARIANTS[args.game or own.key]
    options = {rule: getattr(args, rule) for rule in ("rows", "passes", "covered_pairs")}
    given = {rule: value for rule, value in options.items() if value is not None}
    return game.with_house_rules(**own.house_rules | given)


def _deal(entry: Entry, args: argparse.Namespace) -> tuple[Variant, Deck]:
    if entry.error:
        raise DeckError(entry.error)
    if re.search(r"\d{4}-\d\d-\d\d", entry.code):
        raise CodeError("That is a daily, whose cards only its bot knows. Give the cards instead.")
    code = DealCode.parse(entry.code) if entry.code else None
    variant, cards = _rules(code.variant if code else PYRAMID, args), code.deck if code else entry.cards
    try:
        check_deck(cards, variant.decks)
    except DeckError as error:
        fitting = [key for key, other in VARIANTS.items() if len(ordered_deck(other.decks)) == len(cards)]
        if fitting and variant.key not in fitting:
            advice = f"It has {len(cards)} cards, not those of {variant.name}. Try --game {fitting[0]}."
            raise DeckError(advice) from error
        if len(cards) > 1.5 * len(ordered_deck(variant.decks)):
            raise DeckError(f"{error} Put a blank line between decks.") from error
        raise
    return variant, cards


def _steps(position: Position, moves: Line) -> Iterator[tuple[Position, Move]]:
    return zip(accumulate(moves, Position.play, initial=position), moves, strict=False)


def _as_json(line: int, deck: Deck, position: Position, result: Result) -> dict[str, object]:
    return {
        "line": line,
        "game": position.variant.key,
        "house_rules": position.variant.house_rules,
        "deck": write_cards(deck),
        "verdict": result.verdict,
        "is_shortest": result.is_shortest,
        "moves": [str(move) for move in result.moves],
        "cards": [in_cards(*step) for step in _steps(position, result.moves)],
    }


def _as_text(position: Position, result: Result, args: argparse.Namespace) -> str:
    if result.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    if result.verdict is Verdict.UNKNOWN:
        return f"unknown (no win and no proof within the memory limit and --seconds {args.seconds:g})"
    if not result.moves:
        return "already won"
    claim = (
        ", the fewest possible" if result.is_shortest else ", not proved the fewest" if args.shortest else ""
    )
    lines = [f"winnable in {len(result.moves)} move{'s' * (len(result.moves) > 1)}{claim}"]
    for number, step in enumerate(_steps(position, result.moves), start=1):
        lines.append(f"{number:5}. {describe(*step, width=8)}")
    return "\n".join(lines)
