"""Card sprites. A card is a blank with a face pasted on it, so that one face serves every position."""

from PIL import Image

from bot.render.cache import cached
from bot.render.canvas import Canvas
from bot.render.palette import mix, sprite_palette
from bot.render.paths import Point, circle
from bot.render.sprites import Sprite, touched
from bot.render.themes import Theme
from rules.cards import SUIT_NAMES, Card

Size = tuple[int, int]

RADIUS = 11
_TWO_COLOUR_INKS = {"c": "spades", "d": "hearts", "h": "hearts", "s": "spades"}


def ink_of(card: Card, four_colour: bool) -> str:
    return (SUIT_NAMES if four_colour else _TWO_COLOUR_INKS)[card.suit]


def draw_blank(canvas: Canvas, box: tuple[int, int, int, int], paper: str) -> None:
    """Paint an empty card in the colour `face`, `covered` or `back`."""
    if paper == "covered":
        canvas.box("mortar", box, RADIUS)
        canvas.box(paper, box, RADIUS, inset=2)
    else:
        canvas.box("edge", box, RADIUS)
        canvas.box("gold", box, RADIUS, inset=2)
        canvas.box(paper, box, RADIUS, inset=6)


@cached
def blank(theme: Theme, size: Size, paper: str, card_at_left: bool, card_at_right: bool) -> Sprite:
    """Return an empty card whose top corners are smoothed against a covered card, or else the landscape."""
    width, height = size
    colours = theme.colours
    canvas = Canvas(size, {**colours, "carving": mix(colours["covered"], colours["mortar"], 1 / 5)})
    draw_blank(canvas, (0, 0, width, height), paper)
    if paper == "covered":  # One flower comes into sight for each cover that leaves.
        for x in (0.26, 0.74):
            canvas.sign("lotus", (width * x, height * 0.79), width * 0.34, "carving")
    behind = Image.new("RGB", size, theme.colours["panel"])
    for left, on_card in ((0, card_at_left), (width // 2, card_at_right)):
        if on_card:
            behind.paste(theme.colours["covered"], (left, 0, left + width // 2, RADIUS))
    behind.paste(canvas.image, mask=canvas.image)
    return Sprite(sprite_palette(theme).match(behind), touched(canvas.image))


@cached
def blank_top(theme: Theme, size: Size, step: int, card_at_left: bool, card_at_right: bool) -> Sprite:
    """Return only as much of a covered blank as shows behind two cards, which is quicker to paste."""
    pixels, mask, _ = blank(theme, size, "covered", card_at_left, card_at_right)
    box = 0, 0, size[0], step + RADIUS
    return Sprite(pixels.crop(box), mask.crop(box) if mask and not (card_at_left and card_at_right) else None)


@cached
def exposed_face(theme: Theme, size: Size, card: Card, ink: str, twin: str | None) -> Sprite:
    """Return a large rank above the suit, with the letter of a twin beside the suit."""
    width, height = size
    canvas = Canvas(size, theme.colours)
    _draw_rank(canvas, card, ink, (width / 2, height * 0.105), height * 0.42, width * 0.76)
    low = height * 0.755
    if twin:
        canvas.sign(card.suit, (width * 0.27, low), width * 0.32, ink)
        canvas.fill("back", circle(width * 0.68, low, width * 0.22))
        canvas.text(
            "face", twin, (width * 0.68, low + width * (0.125 if twin == "a" else 0.16)), width * 0.32
        )
    else:
        canvas.sign(card.suit, (width / 2, low), height * 0.3, ink)
    return on_paper(theme, canvas, "face")


@cached
def covered_face(theme: Theme, size: Size, card: Card, ink: str) -> Sprite:
    """Return rank and suit side by side, to fit the `size` of the card's top that stays in sight."""
    canvas = Canvas(size, theme.colours)
    _draw_index(canvas, card, ink)
    return on_paper(theme, canvas, "covered")


@cached
def trace(theme: Theme, size: Size) -> Sprite:
    """Return the dashed outline that stands, for one move, for a card that has just left."""
    width, height = size
    canvas, box, radius = Canvas(size, theme.colours), (0, 0, width, height), RADIUS + 3
    canvas.box("panel", box, radius, inset=2)
    canvas.box("muted", box, radius, inset=4)
    across, down = width // 24, height // 18
    columns = (width * at / across for at in range(1, across))
    rows = (height * at / down for at in range(1, down))
    gaps = [f"M{x} 6 L{x} {height - 6}" for x in columns] + [f"M6 {y} L{width - 6} {y}" for y in rows]
    canvas.fill("panel", "W7 " + " ".join(gaps))
    canvas.box("panel", box, radius, inset=7)
    return Sprite(_flatten(theme, canvas.image, "panel"), touched(canvas.image))


@cached
def trace_face(theme: Theme, size: Size, card: Card) -> Sprite:
    """Return rank and suit side by side, in the middle of a `trace`."""
    width, height = size
    index = Canvas((width * 3 // 4, min(height * 3 // 4, width * 3 // 5)), theme.colours)
    _draw_index(index, card, "muted")
    canvas = Canvas(size, theme.colours)
    canvas.image.paste(index.image, (width // 8, (height - index.image.height) // 2))
    return on_paper(theme, canvas, "panel")


def on_paper(theme: Theme, canvas: Canvas, paper: str) -> Sprite:
    """Return just the inked part, opaque: the cheapest thing to keep and to paste."""
    box = canvas.image.getbbox()
    assert box
    ink = canvas.image.crop(box)
    return Sprite(_flatten(theme, ink, paper), offset=(box[0], box[1]))


def _draw_index(canvas: Canvas, card: Card, ink: str) -> None:
    width, height = canvas.image.size
    tall = min(height * 0.68, width * 0.47)
    middle = min(height / 2, tall * 0.8)
    _draw_rank(canvas, card, ink, (width * 0.34, middle - tall / 2), tall, width * 0.55)
    canvas.sign(card.suit, (width * 0.785, middle), width * 0.28, ink)


def _draw_rank(canvas: Canvas, card: Card, ink: str, top: Point, height: float, max_width: float) -> None:
    if card.rank_label == "Q":  # Its tail hangs below the line, where the suit or the next row begins.
        height *= 0.88
    canvas.text(ink, card.rank_label, (top[0], top[1] + height), height, max_width=max_width)


def _flatten(theme: Theme, art: Image.Image, paper: str) -> Image.Image:
    sheet = Image.new("RGB", art.size, theme.colours[paper])
    sheet.paste(art, mask=art)
    return sprite_palette(theme).match(sheet)
