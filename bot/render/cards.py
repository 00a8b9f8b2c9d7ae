"""Card sprites. A card is a blank with a face pasted on it, so that one face serves every position."""

from functools import lru_cache

from PIL import Image

from bot.render.canvas import Canvas
from bot.render.palette import Sprite, sprite_palette, touched
from bot.render.paths import circle
from bot.render.themes import Theme
from rules.cards import SUIT_NAMES, Card

Size = tuple[int, int]

RADIUS = 11
_TWO_COLOUR_INKS = {"c": "spades", "d": "hearts", "h": "hearts", "s": "spades"}


def ink_of(card: Card, four_colour: bool) -> str:
    return (SUIT_NAMES if four_colour else _TWO_COLOUR_INKS)[card.suit]


def draw_blank(canvas: Canvas, box: tuple[int, int, int, int], paper: str) -> None:
    """Paint an empty card in the colour `face`, `covered` or `back`."""
    canvas.box("edge", box, RADIUS)
    if paper != "covered":
        canvas.box("gold", box, RADIUS, inset=2)
    canvas.box(paper, box, RADIUS, inset=2 if paper == "covered" else 5)


@lru_cache(maxsize=64)
def blank(theme: Theme, size: Size, paper: str, card_at_left: bool, card_at_right: bool) -> Sprite:
    """Return an empty card whose top corners are smoothed against a covered card, or else the landscape."""
    width, height = size
    canvas = Canvas(size, theme.colours)
    draw_blank(canvas, (0, 0, width, height), paper)
    behind = Image.new("RGB", size, theme.colours["panel"])
    for left, on_card in ((0, card_at_left), (width // 2, card_at_right)):
        if on_card:
            behind.paste(theme.colours["covered"], (left, 0, left + width // 2, RADIUS))
    behind.paste(canvas.image, mask=canvas.image)
    return Sprite(sprite_palette(theme).match(behind), touched(canvas.image))


@lru_cache(maxsize=400)
def exposed_face(theme: Theme, size: Size, card: Card, ink: str, twin: str | None) -> Sprite:
    """Return a large rank above the suit, with the letter of a twin beside the suit."""
    width, height = size
    canvas = Canvas(size, theme.colours)
    canvas.text(ink, card.rank_label, (width / 2, height * 0.53), height * 0.43, max_width=width * 0.82)
    low = height * 0.765
    if twin:
        canvas.sign(card.suit, (width * 0.27, low), width * 0.32, ink)
        canvas.fill("back", circle(width * 0.69, low, width * 0.225))
        canvas.text(
            "face", twin, (width * 0.69, low + width * (0.125 if twin == "a" else 0.16)), width * 0.32
        )
    else:
        canvas.sign(card.suit, (width / 2, low), height * 0.31, ink)
    return _on_paper(theme, canvas, "face")


@lru_cache(maxsize=500)
def covered_face(theme: Theme, size: Size, card: Card, ink: str) -> Sprite:
    """Return rank and suit side by side, to fit the `size` of the card's top that stays in sight."""
    canvas = Canvas(size, theme.colours)
    draw_index(canvas, card, ink)
    return _on_paper(theme, canvas, "covered")


def draw_index(canvas: Canvas, card: Card, ink: str) -> None:
    width, height = canvas.image.size
    tall = min(height * 0.68, width * 0.47)
    middle = min(height / 2, tall * 0.8)
    # The Queen's tail hangs below the line, where the next row would cut it off.
    rank_height = tall * 0.9 if card.rank_label == "Q" else tall
    baseline = middle - tall / 2 + rank_height
    canvas.text(ink, card.rank_label, (width * 0.34, baseline), rank_height, max_width=width * 0.58)
    canvas.sign(card.suit, (width * 0.78, middle), width * 0.3, ink)


def _on_paper(theme: Theme, canvas: Canvas, paper: str) -> Sprite:
    """Return just the inked part, opaque: the cheapest thing to keep and to paste."""
    box = canvas.image.getbbox()
    assert box
    ink = canvas.image.crop(box)
    sheet = Image.new("RGB", ink.size, theme.colours[paper])
    sheet.paste(ink, mask=ink)
    return Sprite(sprite_palette(theme).match(sheet), offset=(box[0], box[1]))


@lru_cache(maxsize=64)
def ghost(theme: Theme, size: Size, card: Card) -> Sprite:
    """Return the trace that a card leaves in the pyramid for one move."""
    canvas = Canvas(size, theme.colours)
    canvas.box("muted", (0, 0, *size), RADIUS, inset=3)
    canvas.box("panel", (0, 0, *size), RADIUS, inset=5)
    index = Canvas((size[0] * 4 // 5, min(size[1] * 4 // 5, size[0] * 3 // 5)), theme.colours)
    draw_index(index, card, "muted")
    canvas.image.alpha_composite(index.image, (size[0] // 10, (size[1] - index.image.height) // 2))
    sheet = Image.new("RGB", size, theme.colours["panel"])
    sheet.paste(canvas.image, mask=canvas.image)
    return Sprite(sprite_palette(theme).match(sheet), touched(canvas.image))
