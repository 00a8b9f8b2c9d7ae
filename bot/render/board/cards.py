"""Drawing cards. All cards share one cached blank, so only the rank and suit are cached for each."""

from collections.abc import Mapping
from functools import cache

from bot.render.paint.canvas import Canvas, Size, inked, sign
from bot.render.paint.layout import Box, Slot
from bot.render.paint.lettering import text_mask
from bot.render.paint.sprites import Sprite, cached
from rules import Position
from rules.cards import SUIT_NAMES, Card
from rules.moves import Place

RADIUS = 11
_TWO_COLOUR_INKS = {"c": "spades", "d": "hearts", "h": "hearts", "s": "spades"}


@cache
def inks_of(four_colour: bool, prefix: str = "") -> Mapping[str, str]:
    """Return the colour of each suit."""
    return {suit: prefix + ink for suit, ink in (SUIT_NAMES if four_colour else _TWO_COLOUR_INKS).items()}


@cached
def blank(size: Size, paper: str) -> Sprite:
    """Return an empty card: a `face`, a `back`, or `covered`, `carved` or `linked`."""
    width, height = size
    canvas, edges = Canvas.new(size), (0, 0, width, height)
    if paper in ("covered", "carved"):
        canvas.box("mortar", edges, RADIUS)
        canvas.box("covered", edges, RADIUS, "mortar", inset=2)
    else:
        canvas.box("edge", edges, RADIUS)
        canvas.box("gold", edges, RADIUS, "edge", inset=2)
        canvas.box("covered" if paper == "linked" else paper, edges, RADIUS, "gold", inset=6)
    if paper == "carved":  # One flower comes into sight for each cover that leaves.
        for x in (0.26, 0.74):
            canvas.sign("carving", "lotus", (round(width * x), round(height * 0.79)), round(width * 0.34))
    if paper == "back":
        canvas.sign("gold", "scarab", (width // 2, height // 2), width * 3 // 4, "back")
    return Sprite.cut_out(canvas.image)


def paint_blank(canvas: Canvas, box: Box, paper: str) -> None:
    canvas.paste(blank(box.size, paper), box.left, box.top)


def paint_head(canvas: Canvas, slot: Slot, card: Card, ink: str) -> None:
    """Paint the top strip of a card, which is all that shows when two others cover it.

    Most cards of a board are like this, so for speed the strip is cached whole and pasted once.
    """
    left, top, width, height = slot.box
    pixels = _head((width, height), slot.head.height, card, ink).pixels
    # Pasting through a mask is several times slower, and corners that lie on other cards need none.
    mask = None if slot.inner else _blank_head((width, height), slot.head.height).mask
    canvas.paste(Sprite(pixels, mask, (0, 0)), left, top)


@cached
def _head(size: Size, step: int, card: Card, ink: str) -> Sprite:
    head = _blank_head(size, step).opaque("covered")
    paint_index(Canvas(head.pixels), Box(0, 0, size[0], step), card, ink, "covered")
    return head


@cached
def _blank_head(size: Size, step: int) -> Sprite:
    return Sprite.cut_out(blank(size, "covered").pixels.crop((0, 0, size[0], step + RADIUS)))


def paint_face(canvas: Canvas, box: Box, card: Card, ink: str, twin: str | None, marked: bool) -> None:
    """Paint a large rank above the suit. The suit moves left for a twin's letter or a mark's badge."""
    canvas.paste(_face(box.size, card, ink), box.left, box.top)
    paint_seats(canvas, box, card, ink, twin, marked)


def paint_seats(canvas: Canvas, box: Box, card: Card, ink: str, twin: str | None, marked: bool) -> None:
    """Repaint the lower half of a free card that has a twin's letter, or needs room for a badge."""
    left, _top, width, height = box
    if not (twin or marked):
        return
    beside, (x, low), radius = seats(box)
    canvas.block("face", (left + 10, low - height // 6, left + width - 10, low + height // 6))
    # With both a letter and a badge, there is no room for the suit.
    if not (twin and marked):
        canvas.paste(_suit(card.suit, radius * 7 // 5, ink, "face"), *beside)
    if twin:
        canvas.disc("back", (x, low), radius, "face")
        baseline = low + radius * (55 if twin == "a" else 73) // 100
        canvas.write("face", twin, (x, baseline), radius * 3 // 2, width, "back")


def seats(box: Box) -> tuple[Size, Size, int]:
    """Return the centres of the two round places under a free card's rank, and their radius."""
    left, top, width, height = box
    low, radius = top + height * 77 // 100, min(width * 22 // 100, height * 18 // 100)
    return (left + width * 28 // 100, low), (left + width * 70 // 100, low), radius


@cached
def _face(size: Size, card: Card, ink: str) -> Sprite:
    canvas = Canvas.new(size)
    paint_rank_over_suit(canvas, Box(0, 0, *size), card, ink, "face")
    return Sprite.cut_out(canvas.image).opaque("face")


def paint_rank_over_suit(canvas: Canvas, box: Box, card: Card, ink: str, paper: str) -> None:
    left, top, width, height = box
    label = rank(card.rank_label, height * 42 // 100, width * 76 // 100, ink, paper)
    canvas.paste(label, left + width // 2, top + height * 11 // 100)
    canvas.paste(_suit(card.suit, height * 3 // 10, ink, paper), left + width // 2, top + height * 76 // 100)


def paint_edge(canvas: Canvas, box: Box, card: Card, ink: str) -> None:
    """Paint a rank over its suit on the narrow side of a card that shows in a fan."""
    left, top, width, height = box
    tall, middle = min(height * 42 // 100, width * 88 // 100), left + width // 2
    label = rank(card.rank_label, tall, width * 82 // 100, ink, "covered")
    canvas.paste(label, middle, top + height * 11 // 100)
    suit = min(height * 3 // 10, width * 62 // 100)
    canvas.paste(_suit(card.suit, suit, ink, "covered"), middle, top + height * 23 // 100 + tall + suit // 2)


def paint_index(canvas: Canvas, box: Box, card: Card, ink: str, paper: str) -> None:
    """Paint rank and suit side by side, to fit a `box` such as the top of a covered card."""
    left, top, width, height = box
    tall = min(height * 68 // 100, width * 47 // 100)
    middle = top + min(height // 2, tall * 4 // 5)
    label = rank(card.rank_label, tall, width * 55 // 100, ink, paper)
    canvas.paste(label, left + width * 35 // 100, middle - tall // 2)
    canvas.paste(_suit(card.suit, width * 28 // 100, ink, paper), left + width * 78 // 100, middle)


def paint_trace(canvas: Canvas, box: Box, card: Card) -> None:
    """Paint the dashed outline that stands, until the next tap, for a card that has just left."""
    left, top, width, height = box
    canvas.paste(_trace((width, height)), left, top)
    inner = width - 22, min(height - 10, width * 3 // 5)
    paint_index(canvas, Box(left + 10, top + (height - inner[1]) // 2, *inner), card, "muted", "panel")


@cached
def rank(label: str, height: int, room: int, ink: str, paper: str) -> Sprite:
    """Return a rank that hangs from the pasting point."""
    if label == "Q":  # Its tail hangs below the line, where the suit or the next row begins.
        height = height * 88 // 100
    # Narrowed but never made smaller, so that a 10 is as tall as its neighbours.
    mask, top = text_mask(label, height, room, narrowest=0.1)
    return inked(mask, (-mask.width // 2, height + top), ink, paper).opaque(paper)


@cached
def _suit(suit: str, size: int, ink: str, paper: str) -> Sprite:
    return sign(suit, size, ink, paper).opaque(paper)


@cached
def _trace(size: Size) -> Sprite:
    width, height = size
    canvas, edges, radius = Canvas.new(size), (0, 0, width, height), RADIUS + 3
    canvas.box("panel", edges, radius, inset=2)
    canvas.box("muted", edges, radius, "panel", inset=4)
    across, down = width // 24, height // 18
    for x in (width * at // across for at in range(1, across)):
        canvas.block("panel", (x - 3, 3, x + 4, height - 3))
    for y in (height * at // down for at in range(1, down)):
        canvas.block("panel", (3, y - 3, width - 3, y + 4))
    canvas.box("panel", edges, radius, "muted", inset=6)
    return Sprite.cut_out(canvas.image)


def twin_marks(position: Position) -> dict[Place, str]:
    """Return "a" and "b", in place order, for identical cards that are exposed at the same time."""
    first_seen: dict[Card, Place] = {}
    marks: dict[Place, str] = {}
    for place, card in position.exposed.items():
        first = first_seen.setdefault(card, place)
        if first != place:
            marks |= {first: "a", place: "b"}
    return marks
