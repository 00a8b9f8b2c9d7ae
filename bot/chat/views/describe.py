"""A position in words: the picture's alt text, and the text board that stands in for the picture."""

from bot.chat.core.cards import card_labels, spoken_card
from bot.chat.core.words import lines, listed
from bot.language import _, ngettext
from bot.language.names import game_name
from rules import Position
from rules.moves import DRAWN, Place


def alt_text(position: Position) -> str:
    labels = card_labels(position, spoken=True)
    opening = ngettext(
        "{game} board, {count} card in the pyramid.",
        "{game} board, {count} cards in the pyramid.",
        position.score,
        game=game_name(position.variant.key),
    )
    taken = _just_taken([spoken_card(card) for _place, card in position.taken])
    return " ".join([opening, _("Free: {cards}.", cards=_free(labels)), *_piles(position, labels), *taken])


def text_board(position: Position) -> str:
    labels = card_labels(position)
    rows = [
        _("Row {number}: {cards}", number=number, cards=", ".join(_slot(position, at, labels) for at in row))
        for number, row in enumerate(position.variant.shape.rows, 1)
        if any(position.pyramid[at] for at in row)
    ]
    covering = _("A row's nth card is covered by the nth and the next card of the row below.")
    discard = ngettext("Discard pile: {count} card.", "Discard pile: {count} cards.", len(position.discard))
    return lines(
        *rows,
        f"-# {covering}" if rows else None,
        _("**Free:** {cards}.", cards=_free(labels)),
        *_piles(position, labels),
        " ".join([discard, *_just_taken([card.label for _place, card in position.taken])]),
    )


def _free(labels: dict[Place, str]) -> str:
    return listed(label for place, label in labels.items() if place.zone == "p")


def _just_taken(cards: list[str]) -> list[str]:
    return [_("Just taken: {cards}.", cards=listed(cards))] if cards else []


def _slot(position: Position, number: int, labels: dict[Place, str]) -> str:
    card, place = position.pyramid[number], Place("p", number)
    if card is None:
        return _("gap")
    return f"**{labels[place]}**" if place in labels else card.label


def _piles(position: Position, labels: dict[Place, str]) -> list[str]:
    variant, piles = position.variant, []
    if variant.stock_top_playable:
        piles.append(_("Drawn card: {card}.", card=labels.get(DRAWN) or _("none")))
    for number, pile in enumerate(position.wastes):
        name = _("Waste {number}", number=number + 1) if variant.wastes > 1 else _("Waste")
        if pile:
            piles.append(
                _(
                    "{waste}: {card}, {depth} deep.",
                    waste=name,
                    card=labels[Place("w", number)],
                    depth=len(pile),
                )
            )
        else:
            piles.append(_("{waste}: empty.", waste=name))
    facts = {"count": position.face_down, "number": position.pass_number, "passes": variant.passes}
    return [*piles, _("Stock: {count} face down. Pass {number} of {passes}.", **facts)]
