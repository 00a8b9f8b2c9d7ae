"""A position in words: the picture's alt text, and the text board that stands in for the picture."""

from collections import Counter
from collections.abc import Callable, Sequence

from bot.chat.core.cards import card_labels, move_label, spoken_card
from bot.chat.core.words import lines, listed
from bot.chat.views.fitting import BLANK, SMALL, short_lines
from bot.language import N_, _, ngettext
from bot.language.names import game_name
from rules import Position
from rules.cards import Card
from rules.moves import DRAWN, Place
from rules.shapes import Kind

MAX_ALT_TEXT = 1024
_RANKS_UNDER_A_WASTE = 4
_CARDS_JUST_TAKEN = 6
_COVERING = {
    Kind.PYRAMID: N_("A row's nth card is covered by the nth and the next card of the row below."),
    Kind.TRIANGLE: N_("A row's nth card is covered by the nth card of the row below and the one before it."),
    Kind.GIZA: N_(
        "A row's nth card is covered by the nth and the next card of the row below. "
        "In a column, only the last card is free."
    ),
}

Taken = Sequence[tuple[Place, Card]]


def alt_text(position: Position, went_by: Taken = (), *, tally: bool = True, links: bool = True) -> str:
    opening = ngettext(
        "{game} board, {count} card in the pyramid.",
        "{game} board, {count} cards in the pyramid.",
        position.score,
        game=game_name(position.variant.key),
    )

    def described(spoken: bool) -> str:
        labels = card_labels(position, spoken=spoken)
        free = _("Free: {cards}.", cards=_free(labels))
        taken = _just_taken(went_by or position.taken, spoken_card if spoken else _short)
        return " ".join([opening, free, *_piles(position, labels, tally), *taken, *_links(position, links)])

    text = described(spoken=True)
    return text if len(text) <= MAX_ALT_TEXT else described(spoken=False)[:MAX_ALT_TEXT]


def text_board(
    position: Position,
    went_by: Taken = (),
    marks: Sequence[str] = (),
    *,
    tally: bool = True,
    as_tall_as: Position | None = None,
) -> str:
    """`as_tall_as` is a game's opening: all of its boards then have one number of lines, on any screen."""
    layout, rest = _layout(position), _state(position, went_by, marks, tally)
    covering = SMALL + _(_COVERING[position.variant.layout])
    if as_tall_as is None:
        return lines(*layout, covering if layout else None, *rest)
    # Room for the wastes to fill and for cards to be taken, before the first row has gone.
    growth = 3 + position.variant.wastes
    height = len(short_lines(_layout(as_tall_as) + _state(as_tall_as, (), (), tally))) + growth
    layout, rest = short_lines(layout), short_lines(rest)
    # The spare lines go first, which keeps the cards in sight of the buttons.
    return lines(covering, *[BLANK] * (height - len(layout) - len(rest)), *layout, *rest)


def _layout(position: Position) -> list[str]:
    labels, shape = card_labels(position), position.variant.shape
    rows = [
        _("Row {number}: {cards}", number=number, cards=", ".join(_slot(position, at, labels) for at in row))
        for number, row in enumerate(shape.rows[: position.variant.rows], 1)
        if any(position.pyramid[at] for at in row)
    ]
    for number, column in enumerate(zip(*shape.rows[position.variant.rows :], strict=True), 1):
        if cards := [_slot(position, at, labels) for at in column if position.pyramid[at]]:
            rows.append(_("Column {number}: {cards}", number=number, cards=listed(cards)))
    return rows


def _state(position: Position, went_by: Taken, marks: Sequence[str], tally: bool) -> list[str]:
    labels = card_labels(position)
    return [
        _("**Free:** {cards}.", cards=_free(labels)),
        *_piles(position, labels, tally),
        ngettext("Discard pile: {count} card.", "Discard pile: {count} cards.", len(position.discard)),
        *_just_taken(went_by or position.taken, _short),
        *([_("Marked: {moves}.", moves=listed(marks))] if marks else []),
    ]


def _short(card: Card) -> str:
    return card.label


def _free(labels: dict[Place, str]) -> str:
    return listed(label for place, label in labels.items() if place.zone == "p")


def _just_taken(taken: Taken, name: Callable[[Card], str]) -> list[str]:
    cards = [name(card) for _place, card in taken]
    if len(cards) > _CARDS_JUST_TAKEN:
        cards = ["…", *cards[-_CARDS_JUST_TAKEN:]]
    return [_("Just taken: {cards}.", cards=listed(cards))] if cards else []


def _links(position: Position, shown: bool) -> list[str]:
    pairs = [move_label(position, move) for move in position.legal_moves() if position.is_covered_pair(move)]
    return [_("Covered pairs: {moves}.", moves=listed(pairs))] if pairs and shown else []


def _slot(position: Position, number: int, labels: dict[Place, str]) -> str:
    card, place = position.pyramid[number], Place("p", number)
    if card is None:
        return _("gap")
    return f"**{labels[place]}**" if place in labels else card.label


def _piles(position: Position, labels: dict[Place, str], tally: bool) -> list[str]:
    variant = position.variant
    if not variant.has_stock:
        return []
    piles = []
    if variant.stock_top_playable:
        piles.append(_("Drawn card: {card}.", card=labels.get(DRAWN) or _("none")))
    piles += [_waste(position, number, labels) for number in range(variant.wastes)]
    facts = {"count": position.face_down, "number": position.pass_number}
    if variant.passes is None:
        piles.append(_("Stock: {count} face down. Pass {number}.", **facts))
    else:
        piles.append(
            _("Stock: {count} face down. Pass {number} of {passes}.", passes=variant.passes, **facts)
        )
    if tally and position.face_down:
        # By rank, so that it tells nothing of their order.
        ranks = Counter(card.rank_label for card in sorted(position.stock[-position.face_down :]))
        piles.append(_("Face down: {ranks}.", ranks=listed(f"{rank}×{n}" for rank, n in ranks.items())))
    return piles


def _waste(position: Position, number: int, labels: dict[Place, str]) -> str:
    name = _("Waste {number}", number=number + 1) if position.variant.wastes > 1 else _("Waste")
    if not (pile := position.wastes[number]):
        return _("{waste}: empty.", waste=name)
    facts = {"waste": name, "card": labels[Place("w", number)], "depth": len(pile)}
    if under := [card.rank_label for card in pile[-2::-1][:_RANKS_UNDER_A_WASTE]]:
        return _("{waste}: {card}, {depth} deep. Under it: {ranks}.", ranks=listed(under), **facts)
    return _("{waste}: {card}, {depth} deep.", **facts)
