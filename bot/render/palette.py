"""One palette for all the sprites of a theme, so that a frame is made by copying bytes."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from PIL import Image

from bot.render.cache import cached
from bot.render.themes import Colour, Theme

# The colours that meet at an edge. Each pair gets the shades between them, which is what smooths that edge.
_NEIGHBOURS = {
    "face": ("spades", "hearts", "diamonds", "clubs", "gold", "back"),
    "covered": ("covered_spades", "covered_hearts", "covered_diamonds", "covered_clubs", "mortar"),
    "edge": ("gold", "hint", "mistake"),
    "panel": ("text", "muted", "gold", "edge", "mortar"),
    "back": ("gold",),
}
_SHADES = 4


class Palette:
    def __init__(self, colours: Sequence[Colour]) -> None:
        self.colours = tuple(colours)
        self._channels = bytes(chain.from_iterable(colours))

    def match(self, image: Image.Image) -> Image.Image:
        """Return `image` in the nearest colours. Dithering would only add noise and bytes."""
        rgb = image if image.mode == "RGB" else image.convert("RGB")
        matched = rgb.quantize(palette=_lookup(self._channels).image, dither=Image.Dither.NONE)
        matched.putpalette(self._channels)
        return matched


class _Lookup(NamedTuple):
    image: Image.Image

    @property
    def weight(self) -> int:
        return 1 << 19  # Pillow hangs a table of matches on the image's palette.


@cached
def _lookup(channels: bytes) -> _Lookup:
    image = Image.new("P", (1, 1))
    # Pillow looks up only six bits a channel. Cut alike, each entry is the best match for its own colour.
    image.putpalette(bytes(channel & 0b11111100 for channel in channels))
    return _Lookup(image)


@cache
def sprite_palette(theme: Theme) -> Palette:
    """Return the entries that every scene's palette starts with."""
    colours = list(theme.colours.values())
    for one, others in _NEIGHBOURS.items():
        for other in others:
            colours += ramp(theme.colours[one], theme.colours[other], _SHADES + 2)
    return Palette(list(dict.fromkeys(colours)))


def ramp(start: Colour, end: Colour, count: int) -> list[Colour]:
    """Return `count` evenly spaced colours, both ends included."""
    return [mix(start, end, step / (count - 1)) for step in range(count)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
