"""A deal and what is known of it. The dealer, storage and the board all use this one class."""

from dataclasses import dataclass

from rules.cards import Deck
from rules.moves import Line
from rules.position import Position
from rules.solver.grading import Difficulty
from rules.solver.result import Verdict
from rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Deal:
    variant: Variant
    deck: Deck
    code: str = ""
    verdict: Verdict = Verdict.UNKNOWN
    difficulty: Difficulty | None = None
    par: int | None = None
    solution: Line = ()
    """The shortest win known."""
    grader: int | None = None
    """The version of the grader that set the difficulty and par."""

    @property
    def start(self) -> Position:
        return Position.lay_out(self.variant, self.deck)

    def has_layout_of(self, deck: Deck) -> bool:
        """Compare ranks only, and the mirror image too: neither suits nor left and right change the play."""
        shape = self.variant.shape
        ranks = [card.rank for card in deck[: shape.size]]
        orders = range(shape.size), shape.mirror
        return any(ranks == [self.deck[place].rank for place in order] for order in orders)
