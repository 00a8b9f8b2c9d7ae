"""Keeping hold of a known win while the player takes its moves in another order."""

from itertools import accumulate

from rules.cards import Card
from rules.moves import Line, Move, Place
from rules.position import Outcome, Position

_Step = frozenset[Place | Card]
"""The cards that a move takes, or none for a draw or a redeal.

A card of the layout is named by its place. Any other is named by itself, since it moves between the stock and
the wastes.
"""


def rest_of(win: Line, start: Position, played: Line) -> Line:
    """Return what is left of `win` after `played`, if that still wins, or else no moves."""
    if win[: len(played)] == played:
        return win[len(played) :]
    steps, position = _steps(start, win), start.play_all(played)
    for step in _steps(start, played):
        if step in steps:
            steps.remove(step)
    return _follow(position, steps) or _follow(position, [step for step in steps if step])


def _follow(position: Position, steps: list[_Step]) -> Line:
    """Take the steps in order, and turn the stock until each is possible."""
    line: list[Move] = []
    for step in steps:
        while offered := {_step(position, move): move for move in position.legal_moves()}:
            if not (move := offered.get(step) or offered.get(frozenset())):
                break
            line.append(move)
            position = position.play(move)
            if step in offered:
                break
    return tuple(line) if position.outcome is Outcome.WON else ()


def _steps(start: Position, moves: Line) -> list[_Step]:
    return list(map(_step, accumulate(moves, Position.play, initial=start), moves))


def _step(position: Position, move: Move) -> _Step:
    return frozenset(place if place.zone == "p" else position.exposed[place] for place in move.places)
