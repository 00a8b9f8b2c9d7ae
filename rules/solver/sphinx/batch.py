"""Between the rules and the playout kernel: sets a game up, has it played, and reads the moves back."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.moves import DRAW, DRAWN, REDEAL, Line, Move, Place
from rules.position import Position
from rules.solver.kernels import playfield as field
from rules.solver.kernels.games import ANY_MOVE, CHOSEN, LOG_COLUMNS, MOVE, play_games
from rules.solver.kernels.instinct import FEATURES
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.view import View
from rules.variants import Variant

_NO_LOG = np.empty((0, LOG_COLUMNS), np.int64)
# More than the moves considered in the longest game, of King Tut with a redeal for every removal.
_MOST_LOGGED = 4096


class Player(NamedTuple):
    weights: Words
    """One or more rows of weights. Successive games cycle through the rows."""
    noise: int
    """How much chance sways its choices. 16 is the amount with which the instincts were fitted."""


class DealBatch:
    """Deals of one rule set, each a row of ranks: the layout, each waste from its bottom, and the stock."""

    def __init__(self, variant: Variant, deals: Words) -> None:
        self.deals = deals
        self._game = empty_game(variant).copy()
        self._rows = np.zeros(FEATURES, np.int64)
        self._reshuffled = 0

    @classmethod
    def of_view(cls, view: View) -> "DealBatch":
        """Return a batch that gives the face-down cards a new order for every game."""
        face_down = [rank for rank, count in enumerate(view.face_down, 1) for _ in range(count)]
        batch = cls._in_play(view, face_down)
        batch._reshuffled = len(face_down)
        return batch

    @classmethod
    def of_position(cls, position: Position) -> "DealBatch":
        """Return a batch with the cards as they really lie. Its players still see only what is face up."""
        face_down = position.stock[len(position.stock) - position.face_down :]
        return cls._in_play(View.of(position), [card.rank for card in face_down])

    @classmethod
    def _in_play(cls, view: View, face_down: list[int]) -> "DealBatch":
        shown = [rank for pile in view.wastes for rank in pile] + ([view.drawn] if view.drawn else [])
        if len(shown) + len(face_down) > field.MOST_TALON:
            raise ValueError("The position has more cards than the Sphinx can hold.")
        batch = cls(view.variant, np.array([[*view.layout, *shown, *face_down]], np.int64))
        if view.variant.passes is not None:
            batch._game[field.START_REDEALS] = view.variant.passes - view.pass_number
        batch._game[field.START_EARNED] = view.earned_redeal
        batch._game[field.START_HEIGHT :][: len(view.wastes)] = [len(pile) for pile in view.wastes]
        return batch

    def play(self, player: Player, games: int, seed: int, first: Move | None = None) -> Words:
        """Return the endings of `games` games of each deal, deal by deal."""
        return self._play(player, games, seed, first, _NO_LOG)[0]

    def record(self, player: Player, games: int, seed: int, log: Words) -> tuple[Words, Words]:
        """Return the endings, and as much of `log` as was filled."""
        return self._play(player, games, seed, None, log)

    def _play(
        self, player: Player, games: int, seed: int, first: Move | None, log: Words
    ) -> tuple[Words, Words]:
        endings = np.empty((len(self.deals) * games, 4), np.int64)
        move = packed(first) if first else ANY_MOVE
        logged = play_games(
            self._game, self.deals, self._reshuffled, move, *player, seed % 2**47, endings, self._rows, log
        )
        return endings, log[:logged]


def line_of(position: Position, player: Player, seed: int) -> Line:
    """Return one game of `player`'s, as the rules engine accepts it."""
    _, log = DealBatch.of_position(position).record(
        player, 1, seed, np.empty((_MOST_LOGGED, LOG_COLUMNS), np.int64)
    )
    line = []
    for move in log[log[:, CHOSEN] == 1, MOVE].tolist():
        line.append(unpacked(move) or (DRAW if position.stock else REDEAL))
        position = position.play(line[-1])
    return tuple(line)


@cache
def packed(move: Move) -> int:
    if not move.places:
        return field.DRAW_OR_REDEAL
    numbers = [number + {"p": 0, "s": field.DRAWN, "w": field.WASTE}[zone] for zone, number in move.places]
    return numbers[0] | numbers[-1] << 6


def unpacked(move: int) -> Move | None:
    """Return None for a draw or a redeal."""
    return None if move == field.DRAW_OR_REDEAL else Move.remove(*{_place(move & 63), _place(move >> 6)})


def _place(number: int) -> Place:
    if number < field.DRAWN:
        return Place("p", number)
    return DRAWN if number == field.DRAWN else Place("w", number - field.WASTE)


@cache
def empty_game(variant: Variant) -> Words:
    shape, game = variant.shape, np.zeros(field.WORDS, np.int64)
    if shape.size > field.DRAWN or variant.wastes > field.MOST_WASTES:
        raise ValueError("The game has more places or piles than the Sphinx can hold.")
    game[field.SIZE] = shape.size
    game[field.SCORED] = (1 << shape.scored) - 1
    game[field.WASTES] = variant.wastes
    game[field.DRAW_COUNT] = variant.draw_count
    game[field.TOP_PLAYABLE] = variant.stock_top_playable
    game[field.CLEAR_ALL] = variant.must_clear_all
    game[field.KINGS_LEAVE] = variant.kings_leave
    game[field.COVERED_PAIRS] = variant.covered_pairs
    game[field.START_REDEALS] = field.UNLIMITED if variant.passes is None else variant.passes - 1
    for place, covers in enumerate(shape.covers):
        for cover in covers:
            game[field.COVERS + place] |= 1 << cover
            game[field.COVERED + cover] |= 1 << place
            game[field.BLOCKS + cover] |= 1 << place | game[field.BLOCKS + place]
    for place in reversed(range(shape.size)):
        for cover in shape.covers[place]:
            game[field.BLOCKERS + place] |= 1 << cover | game[field.BLOCKERS + cover]
        game[field.APART + place] = game[field.BLOCKS + place] | game[field.BLOCKERS + place]
        if variant.covered_pairs:
            game[field.APART + place] &= ~(game[field.COVERS + place] | game[field.COVERED + place])
    return game
