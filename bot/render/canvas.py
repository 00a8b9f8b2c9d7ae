"""Smooth drawing in named colours. It is slow, so what a frame needs is drawn once and cached."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.render.paths import Point, path_mask, rounded_box
from bot.render.themes import Colours

_ARTWORK: dict[str, list[list[str]]] = tomllib.loads((files("assets") / "artwork.toml").read_text("utf-8"))
_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.otf"
_CAPITAL_HEIGHT = 0.652  # Of the font's size.
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}

# Thirteen ranks in every theme share each suit's mask.
_sign_mask = lru_cache(maxsize=128)(path_mask)


class Canvas:
    """An RGBA image, transparent unless it is given a background."""

    def __init__(self, size: tuple[int, int], colours: Colours, background: str | None = None) -> None:
        self.colours = colours
        self.image = Image.new("RGBA", size, colours[background] if background else 0)

    def fill(self, colour: str, path: str, origin: Point = (0, 0), scale: float = 1) -> None:
        self._paint(colour, *path_mask(path, origin, scale))

    def box(
        self, colour: str, box: tuple[float, float, float, float], radius: float, inset: float = 0
    ) -> None:
        left, top, right, bottom = box
        # Pillow fills a polygon's far edges too; stopping just short keeps straight sides crisp.
        far = inset + 0.01
        self.fill(
            colour, rounded_box(left + inset, top + inset, right - far, bottom - far, max(radius - inset, 1))
        )

    def art(self, name: str, origin: Point, scale: float = 1) -> None:
        """Paint a drawing from assets/artwork.toml."""
        for colour, path in _ARTWORK[name]:
            self.fill(colour, path, origin, scale)

    def sign(self, name: str, centre: Point, size: float, ink: str = "ink") -> None:
        """Paint a drawing that fills a 100 x 100 box."""
        origin = centre[0] - size / 2, centre[1] - size / 2
        for colour, path in _ARTWORK[name]:
            self._paint(ink if colour == "ink" else colour, *_sign_mask(path, origin, size / 100))

    def text(
        self,
        colour: str,
        text: str,
        at: Point,
        height: float,
        *,
        align: Literal["left", "centre", "right"] = "centre",
        max_width: float = 1000,
    ) -> None:
        """Write with capitals `height` tall on the baseline `at`, narrowed if need be to `max_width`."""
        font = _font(round(height / _CAPITAL_HEIGHT))
        left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, "ls")
        if mask.width > max_width:
            mask = mask.resize((int(max_width), mask.height), Image.Resampling.HAMMING)
        self._paint(colour, mask, (round(at[0] - mask.width * _SHIFT[align]), round(at[1]) + top))

    def _paint(self, colour: str, mask: Image.Image, corner: tuple[int, int]) -> None:
        self.image.paste(self.colours[colour], corner, mask)


def text_width(text: str, height: float) -> float:
    return _font(round(height / _CAPITAL_HEIGHT)).getlength(text)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so every machine sets the same text.
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)
