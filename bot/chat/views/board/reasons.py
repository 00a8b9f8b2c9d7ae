"""The reason for a move, in words."""

from bot.chat.core.cards import card_labels, move_label
from bot.language import N_, _, ngettext
from rules import Position
from rules.moves import Place
from rules.solver.coach.reasons import Fact, Reason

# `card` and `other` are the reason's places, and `row` is where the last of them lies.
_SENTENCES = {
    Fact.ONLY_MOVE: N_("It is the only move."),
    Fact.CLEARS: N_("It clears the pyramid."),
    Fact.KING: N_("A King needs no partner."),
    Fact.RIVAL_STRANDS: N_("After {rival}, no card could ever take the {card} in row {row}."),
    Fact.LAST_PAIR: N_("They are the last two of their ranks, so no other card needs them."),
    Fact.LAST_PARTNER: N_("The {card} is the only card left that can ever take the {other}."),
    Fact.OPENS_PAIR: N_("It frees the {card}, which can then pair with the {other}."),
    Fact.BEFORE_THE_DRAW: N_("It uses the {card} before a draw puts another card on it."),
    Fact.BOTH_FROM_LAYOUT: N_(
        "It takes two cards from the pyramid, and spends none from the stock or waste."
    ),
    Fact.FROM_LAYOUT: N_("It takes the {card}, which has to go for you to win."),
    Fact.NOT_NEEDED: N_("Neither rank is left in the pyramid, so no card there needs them."),
    Fact.FROM_PILES: N_("It clears away cards that could get in the way on the waste."),
    Fact.RIVAL_CAN_WAIT: N_("{rival} lies in the pyramid, so it will still be there later."),
    Fact.TURNS_STOCK: N_("It brings other cards into play, and spends none."),
}


def reason_text(position: Position, reason: Reason) -> str:
    names = [_name(position, place) for place in reason.places]
    facts: dict[str, object] = dict(zip(("card", "other"), names, strict=False))
    if reason.places and reason.places[-1].zone == "p":
        facts["row"] = position.variant.shape.spots[reason.places[-1].number].y + 1
    if reason.rival:
        facts["rival"] = move_label(position, reason.rival)
    if sentence := _SENTENCES.get(reason.fact):
        return _(sentence, **facts)
    return _counted(reason.fact, reason.count, facts)


def _counted(fact: Fact, count: int, facts: dict[str, object]) -> str:
    match fact:
        case Fact.FREES if count == 1:
            return _("It frees the {card}.", **facts)
        case Fact.FREES:
            return ngettext(
                "It frees the {card} and {count} more card.",
                "It frees the {card} and {count} more cards.",
                count - 1,
                **facts,
            )
        case Fact.SAVES:
            return ngettext(
                "It saves the {card} for the {other} in row {row}, which has {count} possible partner left.",
                "It saves the {card} for the {other} in row {row}, which has {count} possible partners left.",
                count,
                **facts,
            )
        case Fact.HOLDS_BACK:
            return ngettext(
                "The {card} is in the way of {count} card above it.",
                "The {card} is in the way of {count} cards above it.",
                count,
                **facts,
            )
        case Fact.DIGS:
            return ngettext(
                "It takes the {card} off a waste where {count} card is buried.",
                "It takes the {card} off a waste where {count} cards are buried.",
                count,
                **facts,
            )
        case _:
            return ngettext(
                "{count} face-down card would pair with a card that is free in the pyramid.",
                "{count} face-down cards would pair with a card that is free in the pyramid.",
                count,
            )


def _name(position: Position, place: Place) -> str:
    card = position.card_at(place)
    return card_labels(position).get(place) or (card.label if card else "")
