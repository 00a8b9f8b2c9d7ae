"""From the engine's positions to packed ones, and from packed moves back."""

from functools import cache
from itertools import accumulate

import numpy as np

from rules.cards import KING
from rules.moves import DRAW, DRAWN, REDEAL, Move, Place
from rules.position import Outcome, Position
from rules.shapes import Shape
from rules.solver.kernels.jit import Words
from rules.solver.kernels.state import (
    DRAW_OR_REDEAL,
    DRAWN_PLACE,
    MOST_TALON,
    MOST_WASTES,
    WASTE_PLACE,
    State,
    Tableau,
)


def pack(position: Position) -> tuple[Tableau, State]:
    """Return `position` as the kernels read it, or raise `ValueError` if it is unlike any game."""
    variant = position.variant
    ranks = [card.rank for pile in (*reversed(position.wastes), position.stock) for card in pile]
    if len(ranks) > MOST_TALON or variant.pyramid_size > DRAWN_PLACE or variant.wastes > MOST_WASTES:
        raise ValueError("The position has more cards or piles than the solver can hold.")
    if variant.passes is None and (variant.wastes != 1 or variant.kings_leave):
        raise ValueError("With unlimited passes, the solver needs one waste and Kings that take a move.")
    rank_at = [card.rank if card else 0 for card in position.pyramid]
    places_of = [0] * (KING + 1)
    for place, rank in enumerate(rank_at):
        if rank:
            places_of[rank] |= 1 << place
    tableau = Tableau(
        variant.wastes,
        variant.draw_count,
        variant.passes is None,
        variant.stock_top_playable,
        variant.must_clear_all,
        variant.kings_leave,
        variant.covered_pairs,
        _covered_from(variant.shape),
        np.array(rank_at, np.int64),
        np.array(places_of, np.int64),
    )
    ones, twos, fours, eights = (
        sum(1 << at for at, r in enumerate(ranks) if r & bit) for bit in (1, 2, 4, 8)
    )
    ends = int.from_bytes(bytes(accumulate(map(len, reversed(position.wastes)))), "big")
    redeals = int(position.earned_redeal) if variant.passes is None else variant.passes - position.pass_number
    return tableau, State(sum(places_of), (ones, twos, fours, eights), len(ranks), ends, redeals)


@cache
def _covered_from(shape: Shape) -> Words:
    links = [(place, cover - place) for place, covers in enumerate(shape.covers) for cover in covers]
    places = np.zeros(1 + max((distance for _, distance in links), default=0), np.int64)
    for place, distance in links:
        places[distance] |= 1 << place
    return places


class Replay:
    """Plays packed moves through the engine, so that no line rests on the kernels' word alone."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._moves: list[Move] = []

    def play(self, packed: int) -> None:
        if packed == DRAW_OR_REDEAL:
            move = DRAW if self.position.stock else REDEAL
        else:
            move = Move.remove(*{_place(packed & 63), _place(packed >> 6)})
        self.position = self.position.play(move)
        self._moves.append(move)

    def take_pyramid_kings(self) -> None:
        while kings := [
            at for at, card in self.position.exposed.items() if at.zone == "p" and card.rank == KING
        ]:
            self.play(kings[0].number | kings[0].number << 6)

    def __len__(self) -> int:
        return len(self._moves)

    def win(self) -> tuple[Move, ...]:
        if self.position.outcome is not Outcome.WON:
            raise AssertionError("the solver's line does not win")
        return tuple(self._moves)


def _place(number: int) -> Place:
    if number < DRAWN_PLACE:
        return Place("p", number)
    return DRAWN if number == DRAWN_PLACE else Place("w", number - WASTE_PLACE)
