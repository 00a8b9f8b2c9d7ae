"""Whole games played blind: for par, and for a race against the Sphinx."""

from enum import StrEnum

from rules.moves import Line
from rules.position import Position
from rules.solver.sphinx.advice import choose
from rules.solver.sphinx.view import View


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
    if strength != Strength.MASTER:
        from rules.solver.sphinx.instincts import instinct
        from rules.solver.sphinx.table import line_of
        from rules.solver.sphinx.thumbs import BEGINNER

        return line_of(
            position, BEGINNER if strength == Strength.GENTLE else instinct(position.variant, 16), seed
        )
    line = []
    while position.legal_moves():
        line.append(choose(View.of(position), seed))
        position = position.play(line[-1])
    return tuple(line)
