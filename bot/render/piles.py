"""The strip below the pyramid: stock, drawn card, wastes and discard pile."""

from PIL import Image

from bot.render.cache import cached
from bot.render.canvas import Canvas, text_width
from bot.render.cards import RADIUS, draw_blank, on_paper, trace
from bot.render.layout import DISCARD_LEFT, DISCARD_WIDTH, PILE_CARD, PILE_TOP, STOCK, Layout
from bot.render.palette import sprite_palette
from bot.render.sprites import Sprite
from bot.render.themes import Theme
from rules import Position
from rules.cards import KING, Card
from rules.moves import DRAWN, REDEAL

_WIDTH, _HEIGHT = PILE_CARD
_LAYERS = 3
_LAYER_SHIFT = 6
_TAKEN_WIDTH = DISCARD_WIDTH // 3


def paste_piles(frame: Image.Image, theme: Theme, layout: Layout, position: Position) -> None:
    """Paste every pile with its label. Cards that lie face up are left blank."""
    for place, (left, top, width, _) in layout.piles.items():
        if place == DRAWN:
            name, count, sprite = "Drawn", None, _pile(theme, "face", int(DRAWN in position.exposed))
        elif place != STOCK:
            name, count = "Waste", len(position.wastes[place.number])
            sprite = _pile(theme, "face", min(count, _LAYERS))
        elif REDEAL in position.legal_moves():
            name, count, sprite = "Redeal", None, _slot(theme, "redeal", "text")
        else:
            name, count = "Stock", position.face_down
            sprite = _pile(theme, "back", min(count, _LAYERS))
        sprite.paste(frame, left, top)
        _label(theme, name, count).paste(frame, left + width // 2, top)
    _paste_discard(frame, theme, position)


def _paste_discard(frame: Image.Image, theme: Theme, position: Position) -> None:
    """Show what the last move took. Kings can leave by the handful, so they share one card."""
    centre = DISCARD_LEFT + DISCARD_WIDTH // 2
    taken = [card for _, card in position.taken]
    shown = [(card, 1) for card in taken]
    if len(taken) > 3:
        kings = [card for card in taken if card.rank == KING]
        shown = [*((card, 1) for card in taken if card.rank != KING), (kings[0], len(kings))]
    for at, (card, count) in enumerate(shown):
        left = centre + (2 * at - len(shown)) * _TAKEN_WIDTH // 2
        trace(theme, (_TAKEN_WIDTH, _HEIGHT)).paste(frame, left, PILE_TOP)
        _taken_face(theme, card, count).paste(frame, left, PILE_TOP)
    if not shown:
        slot = _slot(theme, "ankh", "muted") if position.discard else _pile(theme, "face", 0)
        slot.paste(frame, centre - _WIDTH // 2, PILE_TOP)
    _label(theme, "Discard", len(position.discard)).paste(frame, centre, PILE_TOP)


@cached
def _pile(theme: Theme, paper: str, depth: int) -> Sprite:
    if not depth:
        return _slot(theme, None, "muted")
    spread = (depth - 1) * _LAYER_SHIFT
    canvas = Canvas((_WIDTH + spread, _HEIGHT), theme.colours, "panel")
    for left in range(spread, -1, -_LAYER_SHIFT):
        draw_blank(canvas, (left, 0, left + _WIDTH, _HEIGHT), paper)
    if paper == "back":
        canvas.sign("scarab", (_WIDTH / 2, _HEIGHT / 2), 76)
    return _sprite(theme, canvas)


@cached
def _slot(theme: Theme, sign: str | None, ink: str) -> Sprite:
    canvas = Canvas(PILE_CARD, theme.colours, "panel")
    canvas.box(ink, (0, 0, *PILE_CARD), RADIUS, inset=2)
    canvas.box("panel", (0, 0, *PILE_CARD), RADIUS, inset=4)
    if sign:
        canvas.sign(sign, (_WIDTH / 2, _HEIGHT / 2), 64, ink)
    return _sprite(theme, canvas)


@cached
def _taken_face(theme: Theme, card: Card, count: int) -> Sprite:
    canvas = Canvas((_TAKEN_WIDTH, _HEIGHT), theme.colours)
    centre = _TAKEN_WIDTH / 2
    canvas.text("muted", card.rank_label, (centre, 60), 40, max_width=54)
    if count > 1:
        canvas.text("text", f"×{count}", (centre, 104), 30)
    else:
        canvas.sign(card.suit, (centre, 91), 32, "muted")
    return on_paper(theme, canvas, "panel")


@cached
def _label(theme: Theme, name: str, count: int | None) -> Sprite:
    """Return a pile's name and size, to be pasted at the middle of the pile's top edge."""
    number = "" if count is None else f" ×{count}"
    name_width, number_width = round(text_width(name, 21)), round(text_width(number, 26))
    canvas = Canvas((name_width + number_width, 32), theme.colours, "panel")
    canvas.text("muted", name, (0, 29), 21, align="left")
    if number:
        canvas.text("text", number, (name_width, 29), 26, align="left")
    return _sprite(theme, canvas)._replace(offset=(-canvas.image.width // 2, _HEIGHT + 6))


def _sprite(theme: Theme, canvas: Canvas) -> Sprite:
    return Sprite(sprite_palette(theme).match(canvas.image))
