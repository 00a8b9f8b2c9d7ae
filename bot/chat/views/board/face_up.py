"""A puzzle's position, with every card face up, as a picture or in words."""

from collections.abc import Sequence

from bot.chat.core.cards import card_labels
from bot.chat.core.screen import Picture
from bot.chat.core.words import lines, listed
from bot.chat.views.board import describe
from bot.chat.views.board.describe import MAX_ALT_TEXT, Shown, Taken
from bot.chat.views.board.pictures import board_file, theme_of
from bot.language import _, ngettext
from bot.language.names import game_name
from bot.render.board.face_up import compose_face_up
from bot.storage.people.records import Preferences
from rules import Move, Position
from rules.cards import Card
from rules.moves import DRAWN, Place

# With more lines than this, all but the free cards are set in small print.
_MOST_LARGE_LINES = 9


def face_up_picture(
    position: Position,
    start: Position,
    preferences: Preferences,
    highlights: Sequence[Move | Place] = (),
    *,
    mistakes: Sequence[Move] = (),
    named: Sequence[Place] = (),
    went_by: Taken = (),
) -> Picture | str:
    """`start` is the puzzle's first position, which fixes the layout. The options are `board_picture`'s.

    Only the alt text tells what `went_by`: among cards that are all face up, a trace reads as one more card.
    """
    if preferences.text_board:
        return _text_board(position)
    frame = compose_face_up(
        position,
        start,
        theme_of(preferences),
        highlights,
        mistakes=mistakes,
        named=named,
        four_colour=preferences.four_colour,
    )
    shown = Shown(went_by, highlights, mistakes)
    return board_file(frame.png(), _alt_text(position, shown))


def _text_board(position: Position) -> str:
    if not position.cards_left:
        return _("No cards are left.")
    labels = card_labels(position)
    bold = {place: f"**{label}**" for place, label in labels.items()}
    rows = describe.layout_lines(position, " ", bold="**", columns=False)
    layout, piles = rows + _columns(position, bold), _piles(position, bold)
    # A screen reader does not say what is bold, so the free cards have a line of their own.
    free = [_("**Free:** {cards}", cards=describe.free_cards(labels, " "))] if layout else []
    if len(layout + free + piles) > _MOST_LARGE_LINES:
        layout, piles = describe.small_print(layout), describe.small_print(piles)
    return lines(*layout, *free, *piles, *describe.small_print(_rules(position, rows)))


def _alt_text(position: Position, shown: Shown) -> str:
    opening = ngettext(
        "{game} puzzle, {count} card left.",
        "{game} puzzle, {count} cards left.",
        position.cards_left,
        game=game_name(position.variant.key),
    )
    said = [opening, *describe.ending(position, shown)]
    if not position.cards_left:
        return " ".join(said)
    labels, rows = card_labels(position, spoken=True), describe.layout_lines(position, ", ", columns=False)
    said += [
        _("Free: {cards}.", cards=describe.free_cards(labels, ", ")),
        *_piles(position, labels),
        *describe.marked(position, shown),
        *(f"{row}." for row in rows),
        *_columns(position, card_labels(position)),
    ]
    taken = [_("Just taken: {cards}.", cards=_named([card for _place, card in shown.went_by]))]
    # Discord refuses a longer text, so what a listener can best do without is added only where it fits.
    for more in _rules(position, rows) + taken * bool(shown.went_by):
        if len(" ".join([*said, more])) <= MAX_ALT_TEXT:
            said.append(more)
    return " ".join(said)[:MAX_ALT_TEXT]


def _named(cards: Sequence[Card]) -> str:
    return listed(card.label for card in cards)


def _pile(top: str, under: Sequence[Card]) -> str:
    """`under` is from the bottom."""
    return _("{card} on {cards}", card=top, cards=_named(under[::-1])) if under else top


def _columns(position: Position, labels: dict[Place, str]) -> list[str]:
    piles = []
    for column in zip(*position.variant.shape.rows[position.variant.rows :], strict=True):
        if cards := [card for at in column if (card := position.pyramid[at])]:
            piles.append(_pile(labels[Place("p", column[len(cards) - 1])], cards[:-1]))
    return [_("Columns: {piles}.", piles="; ".join(piles))] if piles else []


def _piles(position: Position, labels: dict[Place, str]) -> list[str]:
    if not position.wastes:
        return []
    stock, wastes, said = position.stock, len(position.wastes), []
    if DRAWN in labels:
        said.append(_("Drawn card: {card}.", card=labels[DRAWN]))
        stock = stock[1:]
    for number, pile in enumerate(position.wastes):
        name = _("Waste {number}", number=number + 1) if wastes > 1 else _("Waste")
        if pile:
            line = _("{waste}: {card}.", waste=name, card=_pile(labels[Place("w", number)], pile[:-1]))
        else:
            line = _("{waste}: empty.", waste=name)
        if wastes > 1 and (coming := stock[number::wastes]):
            line += " " + _("To come: {cards}.", cards=_named(coming))
        said.append(line)
    if not stock:
        said.append(_("The stock is empty."))
    elif wastes == 1:
        said.append(_("Stock, in order: {cards}.", cards=_named(stock)))
    return said


def _rules(position: Position, rows: list[str]) -> list[str]:
    """Say what the picture shows by where the cards lie."""
    return [describe.covering(position)] if len(rows) > 1 else []
