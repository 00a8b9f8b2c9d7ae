"""Finished drawings, and the caches that hold them."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple, TypeVarTuple

import cachetools
from PIL import Image

from bot.render.paint.palette import CLEAR, ENTRY

Arguments = TypeVarTuple("Arguments")

_DRAWN_ON = [0 if entry == CLEAR else 255 for entry in range(256)]
_OVERHEAD = 1000  # An image's row table and Python objects.


class Sprite(NamedTuple):
    """Palette entries, which of them to paste if not all, and how far from the pasting point they begin."""

    pixels: Image.Image
    mask: Image.Image | None
    offset: tuple[int, int]

    @classmethod
    def cut_out(cls, image: Image.Image, offset: tuple[int, int] = (0, 0)) -> "Sprite":
        """Return all of `image` that was drawn on."""
        mask = image.point(_DRAWN_ON, "1")
        box = mask.getbbox() or (0, 0, 1, 1)
        return cls(image.crop(box), mask.crop(box), (offset[0] + box[0], offset[1] + box[1]))

    def opaque(self, paper: str) -> "Sprite":
        """Return this on a rectangle of `paper`, which takes half the memory and is quicker to paste."""
        sheet = Image.new("L", self.pixels.size, ENTRY[paper])
        sheet.paste(self.pixels, mask=self.mask)
        return Sprite(sheet, None, self.offset)


def _weight(sprite: Sprite) -> int:
    return (sprite.pixels.width * sprite.pixels.height + _OVERHEAD) * (2 if sprite.mask else 1)


# Nearly all that boards and puzzles use fits, so this cache seldom evicts. FIFO has cheaper lookups than LRU.
drawings = cachetools.FIFOCache[Any, Sprite](12_000_000, _weight)
# There is no end to players' names, so they must not push the cards out.
texts = cachetools.FIFOCache[Any, Sprite](4_000_000, _weight)
_lock = Lock()


def forget_drawings() -> None:
    with _lock:
        drawings.clear()
        texts.clear()


def cached(draw: Callable[[*Arguments], Sprite]) -> Callable[[*Arguments], Sprite]:
    """Cache what `draw` returns. The language is not part of the key, so pass words that are translated."""
    return _cached_in(drawings, draw)


def cached_text(draw: Callable[[*Arguments], Sprite]) -> Callable[[*Arguments], Sprite]:
    return _cached_in(texts, draw)


def _cached_in(
    cache: cachetools.FIFOCache[Any, Sprite], draw: Callable[[*Arguments], Sprite]
) -> Callable[[*Arguments], Sprite]:
    @wraps(draw)
    def drawn_once(*arguments: *Arguments) -> Sprite:
        # A board needs about eighty of these. Reading changes nothing, so it needs no lock.
        try:
            return cache[draw, arguments]
        except KeyError:
            sprite = draw(*arguments)
        with _lock:
            cache[draw, arguments] = sprite
        return sprite

    return drawn_once
