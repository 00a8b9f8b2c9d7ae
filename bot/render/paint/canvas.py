"""Drawing in named colours. `on` names the colour underneath, against which edges are smoothed."""

from itertools import chain
from typing import Literal

from PIL import Image

from bot.render.paint.lettering import text_mask
from bot.render.paint.palette import CLEAR, ENTRY, coverage_entries, palette_of
from bot.render.paint.paths import ARTWORK, Point, circle, path_mask
from bot.render.paint.png import encode_png
from bot.render.paint.sprites import Sprite, cached, cached_text
from bot.render.paint.themes import Theme

Size = tuple[int, int]
Edges = tuple[int, int, int, int]
"""Left, top, right and bottom."""
Align = Literal["left", "centre", "right"]

FRIEZE = 16
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    """An image of palette entries, which takes on a theme's colours only when it is finished."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def new(cls, size: Size, paper: str | None = None) -> "Canvas":
        return cls(Image.new("L", size, ENTRY[paper] if paper else CLEAR))

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        pixels, mask, (across, down) = sprite
        left, top, (width, height) = left + across, top + down, pixels.size
        # `Image.paste` takes longer to check its arguments than Pillow's core takes to paste.
        edges = left, top, left + width, top + height
        if mask:
            self.image.im.paste(pixels.im, edges, mask.im)
        else:
            self.image.im.paste(pixels.im, edges)

    def block(self, ink: str, edges: Edges) -> None:
        self.image.im.paste(ENTRY[ink], edges)

    def box(self, ink: str, edges: Edges, radius: int, on: str | None = None, inset: int = 0) -> None:
        """Paint a rectangle with round corners."""
        left, top, right, bottom = edges[0] + inset, edges[1] + inset, edges[2] - inset, edges[3] - inset
        radius = max(min(radius - inset, (right - left) // 2, (bottom - top) // 2), 1)
        disc = _disc(radius, ink, on)
        for x in {left + radius, right - radius}:
            for y in {top + radius, bottom - radius}:
                self.paste(disc, x, y)
        self.block(ink, (left + radius, top, right - radius, bottom))
        self.block(ink, (left, top + radius, right, bottom - radius))

    def disc(self, ink: str, centre: Size, radius: int, on: str | None = None) -> None:
        self.paste(_disc(radius, ink, on), *centre)

    def fill(self, ink: str, path: str, on: str | None = None, origin: Point = (0, 0)) -> None:
        """Paint a path. Unlike all else here, it is drawn afresh each time."""
        self.paste(inked(*path_mask(path, origin, 1), ink, on), 0, 0)

    def sign(self, ink: str, name: str, centre: Size, size: int, on: str | None = None) -> None:
        """Paint a drawing of assets/artwork.toml that fills a 100 x 100 box."""
        self.paste(sign(name, size, ink, on), *centre)

    def write(
        self,
        ink: str,
        text: str,
        at: Size,
        height: int,
        room: int,
        on: str = "panel",
        align: Align = "centre",
    ) -> int:
        """Write with capitals `height` tall on the baseline `at`, within `room`. Return the width taken."""
        sprite = words(text, height, room, ink, on)
        width = sprite.pixels.width
        self.paste(sprite, at[0] - round(width * _SHIFT[align]), at[1])
        return width

    def frieze(self, top: int) -> None:
        """Paint a border of inlaid blocks right across the canvas."""
        self.paste(_frieze(self.image.width), 0, top)

    def png(self, theme: Theme) -> bytes:
        return encode_png(self.image, bytes(chain.from_iterable(palette_of(theme))))


def inked(mask: Image.Image, corner: Size, ink: str, on: str | None) -> Sprite:
    return Sprite.cut_out(mask.point(coverage_entries(ink, on)), corner)


@cached_text
def words(text: str, height: int, room: int, ink: str, on: str) -> Sprite:
    """Return text that begins at the pasting point, on the baseline."""
    mask, top = text_mask(text, height, room)
    sprite = inked(mask, (0, top), ink, on)
    sprite = sprite._replace(offset=(0, sprite.offset[1]))
    return sprite.opaque(on) if on == "panel" else sprite


@cached
def sign(name: str, size: int, ink: str, on: str | None) -> Sprite:
    """Return a sign whose middle is the pasting point."""
    [(_, path)] = ARTWORK[name]
    return inked(*path_mask(path, (-size / 2, -size / 2), size / 100), ink, on)


@cached
def _disc(radius: int, ink: str, on: str | None) -> Sprite:
    # Pillow fills a polygon's far edges too; stopping just short keeps the disc within its square.
    return inked(*path_mask(circle(0, 0, radius - 0.05), (0, 0), 1), ink, on)


@cached
def _frieze(width: int) -> Sprite:
    canvas = Canvas.new((width, FRIEZE), "gold")
    for left in range(0, width, 48):
        canvas.block("back", (left + 10, 3, left + 38, FRIEZE - 3))
        for bar in (left + 2, left + 42):
            canvas.block("edge", (bar, 3, bar + 4, FRIEZE - 3))
    return Sprite(canvas.image, None, (0, 0))
