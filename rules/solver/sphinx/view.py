"""All that the Sphinx is told of a position."""

from dataclasses import dataclass

from rules.cards import KING
from rules.moves import Line, Move
from rules.position import Position
from rules.variants import Variant


@dataclass(frozen=True, slots=True)
class View:
    """A position as ranks only.

    The face-down cards are only counted by rank, so their order cannot leak to the Sphinx. That holds after a
    redeal too: the Sphinx counts cards, but does not remember their order.
    """

    variant: Variant
    layout: tuple[int, ...]
    """0 where a card has left."""
    wastes: tuple[tuple[int, ...], ...]
    drawn: int | None
    face_down: tuple[int, ...]
    """How many Aces, how many Twos, and so on."""
    pass_number: int
    earned_redeal: bool
    moves: Line
    """The legal moves."""

    @classmethod
    def of(cls, position: Position) -> "View":
        stock = [card.rank for card in position.stock]
        drawn = stock.pop(0) if position.face_down < len(stock) else None
        return cls(
            position.variant,
            tuple(card.rank if card else 0 for card in position.pyramid),
            tuple(tuple(card.rank for card in pile) for pile in position.wastes),
            drawn,
            tuple(map(stock.count, range(1, KING + 1))),
            position.pass_number,
            position.earned_redeal,
            position.legal_moves(),
        )

    @property
    def obvious_move(self) -> Move | None:
        """The move that the Sphinx plays without thinking: the only legal one, or a free King."""
        first = self.moves[0]
        return first if len(self.moves) == 1 or len(first.places) == 1 else None

    @property
    def hides_nothing(self) -> bool:
        """Whether all that follows can be foreseen: at most one rank is face down, with no redeal left."""
        return self.pass_number == self.variant.passes and sum(map(bool, self.face_down)) <= 1
