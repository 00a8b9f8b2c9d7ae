"""A position in words: the picture's alt text, and the text board that stands in for the picture."""

from bot.chat.core.words import card_labels, count, lines, listed, spoken_card
from rules import Position
from rules.moves import DRAWN, Place


def alt_text(position: Position) -> str:
    labels = card_labels(position, spoken=True)
    free = listed(label for place, label in labels.items() if place.zone == "p")
    taken = [f"Just taken: {listed(spoken_card(card) for _, card in position.taken)}."] * bool(position.taken)
    return " ".join(
        [
            f"{position.variant.name} board, {count(position.score, 'card')} in the pyramid.",
            f"Free: {free}.",
            *_piles(position, labels),
            *taken,
        ]
    )


def text_board(position: Position) -> str:
    labels = card_labels(position)
    rows = []
    for row in range(position.variant.rows):
        numbers = range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2)
        if any(position.pyramid[number] for number in numbers):
            rows.append(f"Row {row + 1}: " + ", ".join(_slot(position, number, labels) for number in numbers))
    discard = f"Discard pile: {count(len(position.discard), 'card')}."
    taken = f" Just taken: {listed(card.label for _, card in position.taken)}." if position.taken else ""
    return lines(
        *rows,
        "-# A row's nth card is covered by the nth and the next card of the row below." if rows else None,
        f"**Free:** {listed(label for place, label in labels.items() if place.zone == 'p')}.",
        *_piles(position, labels),
        discard + taken,
    )


def _slot(position: Position, number: int, labels: dict[Place, str]) -> str:
    card, place = position.pyramid[number], Place("p", number)
    if card is None:
        return "gap"
    return f"**{labels[place]}**" if place in labels else card.label


def _piles(position: Position, labels: dict[Place, str]) -> list[str]:
    variant = position.variant
    piles = [f"Drawn card: {labels.get(DRAWN, 'none')}."] if variant.stock_top_playable else []
    for number, pile in enumerate(position.wastes):
        name = f"Waste {number + 1}" if variant.wastes > 1 else "Waste"
        top = f"{labels[Place('w', number)]}, {len(pile)} deep" if pile else "empty"
        piles.append(f"{name}: {top}.")
    return [
        *piles,
        f"Stock: {position.face_down} face down. Pass {position.pass_number} of {variant.passes}.",
    ]
