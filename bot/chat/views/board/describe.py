"""A position in words: the picture's alt text, and the text board that stands in for the picture.

Both say what the picture shows and no more, so that neither is a handicap or an advantage in a ranked game.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.chat.core.cards import card_labels, move_label, spoken_card
from bot.chat.core.words import dotted, lines, listed
from bot.chat.views.fitting import BLANK, SMALL, short_lines
from bot.language import N_, _, ngettext
from bot.language.names import game_name
from bot.render.board.discard import MOST_CARDS, on_the_plaque
from bot.render.board.picture import mood_of
from bot.render.paint.layout import layout_of
from bot.render.paint.themes import Mood
from rules import Move, Position
from rules.cards import Card
from rules.moves import DRAWN, REDEAL, Place
from rules.position import Outcome
from rules.shapes import Kind

MAX_ALT_TEXT = 1024
_WIDEST_CARD = Card(10, "s")
_COVERING = {
    Kind.PYRAMID: N_("A row's nth card is covered by the nth and the next card of the row below."),
    Kind.TRIANGLE: N_("A row's nth card is covered by the nth card of the row below and the one before it."),
    Kind.GIZA: N_(
        "A row's nth card is covered by the nth and the next card of the row below. "
        "In a column, only the last card is free."
    ),
}

Taken = Sequence[tuple[Place, Card]]


class Shown(NamedTuple):
    """What a board shows beside its position. These are options of `render_board`."""

    went_by: Taken = ()
    highlights: Sequence[Move | Place] = ()
    mistakes: Sequence[Move] = ()
    stopped: bool = False
    stars: int | None = None
    tally: bool = True
    links: bool = True


_PLAIN = Shown()


def alt_text(position: Position, shown: Shown = _PLAIN) -> str:
    """Return the longest wording that fits Discord's limit. The shorter ones still give every fact."""
    opening = ngettext(
        "{game} board, {count} card in the pyramid.",
        "{game} board, {count} cards in the pyramid.",
        position.score,
        game=game_name(position.variant.key),
    )

    def described(spoken: bool, gap: str, *more: str) -> str:
        labels = card_labels(position, spoken=spoken)
        free = _("Free: {cards}.", cards=_free(labels))
        state = _state(position, shown, labels, spoken_card if spoken else _short)
        # The rows come last, so that a listener hears first what the next move needs.
        rows = [f"{row}." for row in _layout(position, gap, "")]
        return " ".join([opening, *_ending(position, shown), free, *state, *rows, *(more if rows else ())])

    covering = _(_COVERING[position.variant.layout])
    for spoken, more in ((True, [covering]), (True, []), (False, [])):
        if len(text := described(spoken, _("gap"), *more)) <= MAX_ALT_TEXT:
            return text
    # The shortest wording fits in every language that we ship. It is cut all the same, because Discord would
    # refuse the whole message if a new translation ran over the limit.
    return described(False, "–").replace(", ", " ")[:MAX_ALT_TEXT]


def text_board(position: Position, shown: Shown = _PLAIN, *, as_tall_as: Position | None = None) -> str:
    """Return the board as text.

    Pass a game's opening position as `as_tall_as` to pad all of its boards to the same number of lines, so
    that the buttons below do not move.
    """
    layout, rest = _layout(position, _("gap")), _under_the_layout(position, shown)
    covering = SMALL + _(_COVERING[position.variant.layout])
    if as_tall_as is None:
        return lines(*layout, covering if layout else None, *rest)
    layout, rest = short_lines(layout), short_lines(rest)
    spare = _height(as_tall_as, shown.tally) - len(layout) - len(rest)
    # The spare lines go first, which keeps the cards in sight of the buttons.
    return lines(covering, *[BLANK] * spare, *layout, *rest)


def _height(opening: Position, tally: bool) -> int:
    """Return the most lines that a game's text board can need.

    That is with the whole pyramid still there, the wastes full, and the longest list of cards just taken.
    """
    variant = opening.variant
    pile = (_WIDEST_CARD,) * (layout_of(variant).fan_length + 1)
    full = replace(opening, wastes=(pile,) * variant.wastes)
    shown = Shown([(DRAWN, _WIDEST_CARD)] * MOST_CARDS, tally=tally, links=False)
    # Add a line for "Marked: ...", and one in case the list of covered pairs grows.
    return len(short_lines(_layout(full, "") + _under_the_layout(full, shown))) + 1 + variant.covered_pairs


def _layout(position: Position, gap: str, bold: str = "**") -> list[str]:
    labels, shape = card_labels(position), position.variant.shape

    def slot(number: int) -> str:
        card, label = position.pyramid[number], labels.get(Place("p", number))
        return f"{bold}{label}{bold}" if label else card.label if card else gap

    rows = [
        _("Row {number}: {cards}", number=number, cards=listed(map(slot, row)))
        for number, row in enumerate(shape.rows[: position.variant.rows], 1)
        if any(position.pyramid[at] for at in row)
    ]
    for number, column in enumerate(zip(*shape.rows[position.variant.rows :], strict=True), 1):
        if cards := [slot(at) for at in column if position.pyramid[at]]:
            rows.append(_("Column {number}: {cards}", number=number, cards=listed(cards)))
    return rows


def _under_the_layout(position: Position, shown: Shown) -> list[str]:
    labels = card_labels(position)
    free = _("**Free:** {cards}.", cards=_free(labels))
    return [free, *_state(position, shown, labels, _short), *_ending(position, shown)]


def _state(
    position: Position, shown: Shown, labels: dict[Place, str], name: Callable[[Card], str]
) -> list[str]:
    said = [
        *_piles(position, labels, layout_of(position.variant, shown.tally).tally),
        ngettext("Discard pile: {count} card.", "Discard pile: {count} cards.", len(position.discard)),
        *_just_taken(position, shown, name),
        *_covered_pairs(position, shown),
    ]
    if shown.highlights:
        said.append(_("Marked: {moves}.", moves=_moves(position, shown.highlights)))
    if shown.mistakes:
        said.append(_("Marked as a mistake: {moves}.", moves=_moves(position, shown.mistakes)))
    return said


def _ending(position: Position, shown: Shown) -> list[str]:
    mood = mood_of(position, shown.stopped)
    if mood == Mood.PLAYING:
        return []
    if mood == Mood.WON:
        headline = _("Victory!")
    elif mood == Mood.LOST:
        headline = (_("No moves left") if position.outcome == Outcome.LOST else _("Game over")) + "."
    else:
        left = ngettext(
            "Not a win: {count} card is left", "Not a win: {count} cards are left", position.cards_left
        )
        headline = dotted(_("Pyramid cleared"), left) + "."
    return [headline] if shown.stars is None else [headline, _("Stars: {count} of 3.", count=shown.stars)]


def _short(card: Card) -> str:
    return card.label


def _free(labels: dict[Place, str]) -> str:
    return listed(label for place, label in labels.items() if place.zone == "p")


def _moves(position: Position, marks: Sequence[Move | Place]) -> str:
    return listed(
        move_label(position, Move.remove(mark) if isinstance(mark, Place) else mark) for mark in marks
    )


def _just_taken(position: Position, shown: Shown, name: Callable[[Card], str]) -> list[str]:
    """List the cards just taken, as the picture does.

    It names those on the discard plaque and those outlined in the pyramid, and only counts the others.
    """
    taken = shown.went_by or position.taken
    earlier = len(taken) - on_the_plaque(len(taken))
    traces = mood_of(position, shown.stopped) in (Mood.PLAYING, Mood.LOST)
    cards = [
        name(card)
        for at, (place, card) in enumerate(taken)
        if at >= earlier or (traces and place.zone == "p")
    ]
    if unnamed := len(taken) - len(cards):
        cards.append(f"+{unnamed}")
    return [_("Just taken: {cards}.", cards=listed(cards))] if cards else []


def _covered_pairs(position: Position, shown: Shown) -> list[str]:
    if not position.variant.covered_pairs or mood_of(position, shown.stopped) != Mood.PLAYING:
        return []
    if shown.links and (pairs := list(filter(position.is_covered_pair, position.legal_moves()))):
        return [_("Covered pairs: {moves}.", moves=_moves(position, pairs))]
    return [_("Covered pairs are allowed.")]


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
    if REDEAL in position.legal_moves():
        piles.append(_("A redeal is possible."))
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
    if under := [card.rank_label for card in pile[-2::-1][: layout_of(position.variant).fan_length]]:
        return _("{waste}: {card}, {depth} deep. Under it: {ranks}.", ranks=listed(under), **facts)
    return _("{waste}: {card}, {depth} deep.", **facts)
