"""The moves of `pyramid-bot solve --after`: in notation, in cards, or as the command prints them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.cards import Deck, DeckError, parse_cards, without_notes
from rules.moves import Move, NotationError
from rules.position import Position

_PRINTED = re.compile(r"[\w+]+ +\(([\w+]+)\)")


class PlayedMoveError(ValueError):
    """A move cannot be read or played; the message names it."""


class TypedMove(NamedTuple):
    text: str
    meaning: Move | Deck


def read_played(text: str) -> list[TypedMove]:
    text = _PRINTED.sub(r"\1", re.sub(r" *\+ *", "+", " ".join(without_notes(text).split())))
    return [_read(number, word) for number, word in enumerate(re.findall(r"[^\s,;]+", text), start=1)]


def play_typed(position: Position, moves: Sequence[TypedMove]) -> Position:
    for number, (text, meaning) in enumerate(moves, start=1):
        legal = position.legal_moves()
        fits = [move for move in legal if meaning in (move, _cards(position, move))]
        if len(fits) != 1:
            fault = "fits more than one move, so give its places" if fits else "is not legal"
            choices = ", ".join(describe(position, move) for move in fits or legal)
            advice = f"It could be {choices}." if legal else "The game is over by then."
            raise PlayedMoveError(f'Move {number} of --after, "{text}", {fault}. {advice}')
        position = position.play(fits[0])
    return position


def in_cards(position: Position, move: Move) -> str:
    return " + ".join(str(position.card_at(place)) for place in move.places) or move.kind


def describe(position: Position, move: Move, width: int = 0) -> str:
    """Return a move's cards with its places, which tell two identical cards apart."""
    return f"{in_cards(position, move):{width}} ({move})" if move.places else move.kind


def _read(number: int, word: str) -> TypedMove:
    with suppress(NotationError):
        return TypedMove(word, Move.parse(word))
    with suppress(DeckError):
        if cards := parse_cards(word.replace("+", " ")):
            return TypedMove(word, tuple(sorted(cards)))
    raise PlayedMoveError(
        f'Cannot read move {number} of --after, "{word[:20]}". Write moves like p21+p25, 6h+7s, Kd or draw.'
    )


def _cards(position: Position, move: Move) -> Deck:
    return tuple(sorted(filter(None, map(position.card_at, move.places))))
