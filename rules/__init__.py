"""The rules of Pyramid and its variants. See docs/rules.md.

The names listed here are public; the modules behind them are not.
"""

from rules.cards import parse_deck
from rules.moves import Move
from rules.position import IllegalMoveError, Position
from rules.variants import VARIANTS

__all__ = ["VARIANTS", "IllegalMoveError", "Move", "Position", "parse_deck"]
