"""Whole games played blind: for par, and for a race against the Sphinx."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from rules.moves import Line, Move
from rules.position import Position
from rules.solver.sphinx.advice import choose
from rules.solver.sphinx.view import View

_KEEN_NOISE = 48


class Strength(StrEnum):
    GENTLE = "gentle"
    """Takes every pair it sees, with a rough idea of which is better."""
    KEEN = "keen"
    """Has the Sphinx's instincts, but never thinks ahead and sometimes slips."""
    MASTER = "master"
    """Plays as `advise` does."""


def play_blind(position: Position, strength: Strength, seed: int) -> Line:
    """Return a game played to its end, won or lost, without sight of the face-down cards.

    The master's game with seed 0 is the one that follows `advise`.
    """
    if strength == Strength.MASTER:
        return follow(position, partial(choose, seed=seed))
    from rules.solver.sphinx.batch import line_of
    from rules.solver.sphinx.instincts import instinct
    from rules.solver.sphinx.thumbs import BEGINNER

    player = BEGINNER if strength == Strength.GENTLE else instinct(position.variant, _KEEN_NOISE)
    return line_of(position, player, seed)


def follow(position: Position, player: Callable[[View], Move]) -> Line:
    line = []
    while position.legal_moves():
        line.append(player(View.of(position)))
        position = position.play(line[-1])
    return tuple(line)
