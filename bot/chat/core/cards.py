"""How cards, moves and rule sets are written."""

from bot.language import N_, _, ngettext
from bot.language.names import game_name
from bot.render.twins import twin_marks
from rules import Move, Position
from rules.cards import Card
from rules.moves import DRAW, Place
from rules.variants import Variant

PAIRS = "A+Q · 2+J · 3+10 · 4+9 · 5+8 · 6+7 · K"

_COURT = {1: N_("Ace"), 11: N_("Jack"), 12: N_("Queen"), 13: N_("King")}
_OF_SUIT = {
    "c": N_("{rank} of clubs"),
    "d": N_("{rank} of diamonds"),
    "h": N_("{rank} of hearts"),
    "s": N_("{rank} of spades"),
}


def card_labels(position: Position, *, spoken: bool = False) -> dict[Place, str]:
    """Name each free card. Identical cards get the letters that the picture shows on them."""
    marks = twin_marks(position)
    return {
        place: (spoken_card(card) if spoken else card.label)
        + (f" ({marks[place]})" if place in marks else "")
        for place, card in position.exposed.items()
    }


def spoken_card(card: Card) -> str:
    return _(_OF_SUIT[card.suit], rank=_(_COURT[card.rank]) if card.rank in _COURT else card.rank)


def move_label(position: Position, move: Move) -> str:
    if not move.places:
        return _("Draw") if move == DRAW else _("Redeal")
    labels = card_labels(position)
    return " + ".join(labels[place] for place in move.places)


def rules_name(variant: Variant) -> str:
    """Name a rule set, house rules included."""
    rules = variant.house_rules
    changes = [
        ngettext("{count} row", "{count} rows", rules["rows"]) if "rows" in rules else "",
        ngettext("{count} pass", "{count} passes", rules["passes"]) if "passes" in rules else "",
    ]
    return ", ".join([game_name(variant.key), *filter(None, changes)])
