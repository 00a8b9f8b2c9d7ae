"""A position as a picture."""

from collections.abc import Iterable, Sequence

from bot.render.board import cards
from bot.render.board.cards import twin_marks
from bot.render.board.discard import paint_discard
from bot.render.board.heading import paint_heading
from bot.render.board.marks import Marked, has_badge, marks_of, paint_link, paint_marks
from bot.render.board.piles import paint_piles
from bot.render.board.tally import paint_tally
from bot.render.paint.canvas import Canvas
from bot.render.paint.layout import Layout, layout_of
from bot.render.paint.png import Frame
from bot.render.paint.scenery import scene_of
from bot.render.paint.themes import DEFAULT_THEME, THEMES, Mood
from rules import Position
from rules.cards import Card
from rules.moves import Place
from rules.position import Outcome


def render_board(
    position: Position,
    theme: str = DEFAULT_THEME,
    highlights: Marked = (),
    *,
    mistakes: Marked = (),
    four_colour: bool = False,
    stopped: bool = False,
    went_by: Iterable[tuple[Place, Card]] = (),
    stars: int | None = None,
    tally: bool = True,
    links: bool = True,
    named: Iterable[Place] = (),
) -> bytes:
    """Return the board as a palette PNG, in the language being spoken. Safe to call from several threads.

    `highlights` and `mistakes` mark cards; a draw or redeal marks the stock.
    `named` cards, of which the words beside the picture speak, get a lesser mark.
    `stopped` shows a game that still has moves as ended, and an ended game shows its `stars`, 0 to 3.
    `went_by` is what left since the player's last tap, if that is more than the last move took.
    `tally` counts the ranks that are face down, and `links` points out the covered pairs that can be taken.
    """
    frame = compose(
        position, theme, highlights, mistakes, four_colour, stopped, went_by, stars, tally, links, named
    )
    return frame.png()


def compose(
    position: Position,
    theme: str,
    highlights: Marked = (),
    mistakes: Marked = (),
    four_colour: bool = False,
    stopped: bool = False,
    went_by: Iterable[tuple[Place, Card]] = (),
    stars: int | None = None,
    tally: bool = True,
    links: bool = True,
    named: Iterable[Place] = (),
    notes: Sequence[str] = (),
) -> Frame:
    """Return the picture of `render_board` before it is encoded. `notes` are more lines for its heading."""
    mood, layout = mood_of(position, stopped), layout_of(position.variant, tally)
    frame = scene_of(THEMES[theme], mood).frame()
    canvas = Canvas(frame.image)
    paint_heading(canvas, layout, position, mood, stars, notes)

    gone = tuple(went_by) or position.taken
    # Where the pyramid is cleared, its monument stands in place of the last cards.
    if mood in (Mood.PLAYING, Mood.LOST):
        for place, card in gone:
            if place.zone == "p":
                cards.paint_trace(canvas, layout.slots[place.number].foot, card)
    linked = _covered_pairs(position) if links and mood == Mood.PLAYING else {}
    _paint_slots(canvas, layout, position, four_colour, linked)
    paint_piles(canvas, layout, position)
    twins, inks = twin_marks(position), cards.inks_of(four_colour)
    marks = marks_of(layout, highlights, mistakes, named)
    for place, card in position.exposed.items():
        badge = has_badge(marks.get(place, ()))
        cards.paint_face(canvas, layout.box(place), card, inks[card.suit], twins.get(place), badge)
    if layout.tally and position.face_down:
        paint_tally(canvas, position)
    if position.discard or gone:
        paint_discard(canvas, len(position.discard), [card for _, card in gone])
    paint_marks(canvas, layout, position, marks, twins)
    for covered, cover in linked.items():
        paint_link(canvas, layout.slots[covered].box, layout.slots[cover].box)
    return frame


def mood_of(position: Position, stopped: bool) -> Mood:
    if position.outcome == Outcome.WON:
        return Mood.WON
    if position.outcome == Outcome.PLAYING and not stopped:
        return Mood.PLAYING
    return Mood.LOST if position.score else Mood.CLEARED


def _covered_pairs(position: Position) -> dict[int, int]:
    """Return each card that can pair with its cover, and that cover."""
    if not position.variant.covered_pairs:
        return {}
    moves = filter(position.is_covered_pair, position.legal_moves())
    return {move.places[0].number: move.places[1].number for move in moves}


def _paint_slots(
    canvas: Canvas, layout: Layout, position: Position, four_colour: bool, linked: dict[int, int]
) -> None:
    """Paint the covered cards, and a blank for each exposed one."""
    pyramid, inks = position.pyramid, cards.inks_of(four_colour, "covered_")
    present = {number for number, card in enumerate(pyramid) if card}
    for number, (card, slot) in enumerate(zip(pyramid, layout.slots, strict=True)):
        if card is None:
            continue
        covers = len(present.intersection(slot.covers))
        ink = inks[card.suit]
        if covers == 2:
            cards.paint_head(canvas, slot, card, ink)
        elif covers:
            cards.paint_blank(canvas, slot.box, "linked" if number in linked else "carved")
            cards.paint_index(canvas, slot.head, card, ink, "covered")
        else:
            cards.paint_blank(canvas, slot.box, "face")
