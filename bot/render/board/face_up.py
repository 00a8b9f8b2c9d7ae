"""A puzzle as a picture in which every card is face up. No puzzle has a redeal or a covered pair."""

from collections.abc import Iterable, Mapping

from bot.language import ngettext, pgettext
from bot.render.board import cards
from bot.render.board.face_up_layout import Lanes, spread_of
from bot.render.board.heading import paint_heading
from bot.render.board.marks import Marked, has_badge, marks_of, paint_marks, paint_ring
from bot.render.board.picture import mood_of
from bot.render.board.piles import paint_slot
from bot.render.paint.canvas import FRIEZE, Canvas, words
from bot.render.paint.layout import GROUND, HEIGHT, STOCK, WIDTH, Box, Layout
from bot.render.paint.png import Frame
from bot.render.paint.scenery import scene_of
from bot.render.paint.themes import THEMES, Mood
from rules import Position
from rules.moves import DRAWN, Place

_LABEL = 24
_LABEL_RISE = 13
_LABEL_GAP = 24
_SHORTEST_LABEL = 100
_RIGHT = WIDTH - 6


def compose_face_up(
    position: Position,
    start: Position,
    theme: str,
    highlights: Marked = (),
    *,
    mistakes: Marked = (),
    named: Iterable[Place] = (),
    four_colour: bool = False,
) -> Frame:
    """Return `position` laid out as `start`, from which it was reached. The options are `render_board`'s."""
    mood, spread = mood_of(position, stopped=False), spread_of(start)
    frame, layout = scene_of(THEMES[theme], mood).frame(), spread.layout(position)
    canvas = Canvas(frame.image)
    paint_heading(canvas, layout, position, mood, stars=None)
    if mood == Mood.WON:
        _paint_cleared(canvas, start.cards_left - position.cards_left)
        return frame
    canvas.block("panel", (0, spread.ground, WIDTH, HEIGHT))
    canvas.frieze(spread.ground)

    marks = marks_of(layout, highlights, mistakes, named)
    covered_inks = cards.inks_of(four_colour, "covered_")
    _paint_covered(canvas, layout, position, covered_inks)
    if spread.lanes:
        _paint_lanes(canvas, spread.lanes, position, covered_inks)
        _paint_labels(canvas, spread.lanes, position)
        if position.stock:
            _paint_draw(canvas, spread.lanes, layout.piles[STOCK], position, marks.get(STOCK, ()))
    # A place whose card has left may lie outside the picture.
    marks = {place: kinds for place, kinds in marks.items() if position.card_at(place)}
    twins, inks = cards.twin_marks(position), cards.inks_of(four_colour)
    for place, card in position.exposed.items():
        box, ink = layout.box(place), inks[card.suit]
        cards.paint_blank(canvas, box, "face")
        cards.paint_rank_over_suit(canvas, box, card, ink, "face")
        cards.paint_seats(canvas, box, card, ink, twins.get(place), has_badge(marks.get(place, ())))
    paint_marks(canvas, layout, position, marks, twins)
    return frame


def _paint_covered(canvas: Canvas, layout: Layout, position: Position, inks: Mapping[str, str]) -> None:
    for number, (card, slot) in enumerate(zip(position.pyramid, layout.slots, strict=True)):
        if card and Place("p", number) not in position.exposed:
            cards.paint_blank(canvas, slot.box, "carved")
            cards.paint_index(canvas, slot.head, card, inks[card.suit], "covered")


def _paint_lanes(canvas: Canvas, lanes: Lanes, position: Position, inks: Mapping[str, str]) -> None:
    """Paint the cards of the wastes and the stock that are not free."""
    for lane, pile in enumerate(position.wastes):
        if position.stock:
            # A band leads the eye from the stock's cards to their waste.
            left, top, _right, bottom = lanes.waste(lane, 0).edges
            canvas.box("idle", (left, top, lanes.right, bottom), cards.RADIUS, "panel")
        if not pile:
            paint_slot(canvas, lanes.waste(lane, 0), "faint")
        for at, card in enumerate(pile[:-1]):
            box = lanes.waste(lane, at)
            cards.paint_blank(canvas, box, "covered")
            cards.paint_edge(canvas, box._replace(width=lanes.step), card, inks[card.suit])
    stock, dealt = lanes.stock(position), len(position.wastes)
    for box, card in reversed(stock[dealt:]):
        cards.paint_blank(canvas, box, "covered")
        edge = box._replace(left=box.left + box.width - lanes.step, width=lanes.step)
        cards.paint_edge(canvas, edge, card, inks[card.suit])
    if DRAWN not in position.exposed:
        for box, card in stock[:dealt]:
            cards.paint_blank(canvas, box, "linked")
            cards.paint_rank_over_suit(canvas, box, card, inks[card.suit], "covered")


def _paint_labels(canvas: Canvas, lanes: Lanes, position: Position) -> None:
    (left, top), several = lanes.starts[0], len(position.wastes) > 1

    def label(ink: str, text: str, over: tuple[int, int], within: tuple[int, int]) -> int:
        """Write as nearly in the middle `over` some cards as fits `within`, and return where that begins."""
        sprite = words(text, _LABEL, min((within[1] - within[0]) // 20 * 20, 260), ink, "panel")
        width = sprite.pixels.width
        begins = max(min((sum(over) - width) // 2, within[1] - width), within[0])
        canvas.paste(sprite, begins, top - _LABEL_RISE)
        return begins

    taken, earliest = _RIGHT, left + _SHORTEST_LABEL + _LABEL_GAP
    if position.stock:
        first, _top, edge, _bottom = lanes.stock(position)[0][0].edges
        name = pgettext("pile", "Drawn") if DRAWN in position.exposed else pgettext("pile", "Next draw")
        taken = label("text", name, (first, edge), (earliest, edge))
        if len(position.stock) > len(position.wastes) and edge + _LABEL_GAP + _SHORTEST_LABEL <= _RIGHT:
            name = pgettext("pile", "Later") if several else pgettext("pile", "Stock")
            label("muted", name, (edge, lanes.right), (edge + _LABEL_GAP, _RIGHT))
    name = pgettext("pile", "Wastes") if several else pgettext("pile", "Waste")
    label("muted", name, (left, left + lanes.size.width), (left, taken - _LABEL_GAP))


def _paint_draw(canvas: Canvas, lanes: Lanes, box: Box, position: Position, marks: tuple[str, ...]) -> None:
    """Paint an arrow from each card of the next draw to its waste.

    These take the mark of a draw, since a ring on a card would say "take this card".
    """
    for card, _card in lanes.stock(position)[: len(position.wastes)]:
        centre = box.left + box.width // 2, card.top + card.height // 2
        if has_badge(marks):
            canvas.disc(marks[0], centre, 27)
            canvas.sign("edge", "cross" if "mistake" in marks else "left_arrow", centre, 38, marks[0])
        else:
            canvas.sign("text", "left_arrow", centre, 52, "idle")
    if marks:
        paint_ring(canvas, box, marks)


def _paint_cleared(canvas: Canvas, count: int) -> None:
    middle = (GROUND + FRIEZE + HEIGHT) // 2
    cleared = ngettext("{count} card cleared", "{count} cards cleared", count)
    width = canvas.write("text", cleared, (WIDTH // 2, middle + 22), 44, 640)
    for side in (-1, 1):
        canvas.sign("gold", "lotus", (WIDTH // 2 + side * (width // 2 + 76), middle), 96, "panel")
