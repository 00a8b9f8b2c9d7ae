"""Telling identical cards apart, the same way in the picture and on the buttons."""

from rules import Position
from rules.cards import Card
from rules.moves import Place


def twin_marks(position: Position) -> dict[Place, str]:
    """Return "a" and "b", in place order, for identical cards that are exposed at the same time."""
    first_seen: dict[Card, Place] = {}
    marks: dict[Place, str] = {}
    for place, card in position.exposed.items():
        first = first_seen.setdefault(card, place)
        if first != place:
            marks |= {first: "a", place: "b"}
    return marks
