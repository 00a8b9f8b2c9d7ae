"""The two kinds of finished drawing that a frame is made of."""

from typing import NamedTuple

from PIL import Image

from bot.render.cache import weight_of
from bot.render.palette import Palette


class Sprite(NamedTuple):
    """Palette pixels, and which of them to paste if not all."""

    pixels: Image.Image
    mask: Image.Image | None = None
    offset: tuple[int, int] = 0, 0

    @property
    def weight(self) -> int:
        return weight_of(self.pixels, self.mask)

    def paste(self, frame: Image.Image, left: int, top: int) -> None:
        pixels, mask, (across, down) = self
        width, height = pixels.size
        box = left + across, top + down, left + across + width, top + down + height
        # The checks in `Image.paste` take longer than the copying, and a frame has a hundred pastes.
        if mask:
            frame.im.paste(pixels.im, box, mask.im)
        else:
            frame.im.paste(pixels.im, box)


class Overlay(NamedTuple):
    """RGBA pixels. Slower than a sprite, but smooth-edged on any background."""

    art: Image.Image

    @property
    def weight(self) -> int:
        return weight_of(self.art)

    def blend(self, frame: Image.Image, palette: Palette, left: int, top: int) -> None:
        patch = frame.crop((left, top, left + self.art.width, top + self.art.height)).convert("RGB")
        patch.paste(self.art, mask=self.art)
        frame.paste(palette.match(patch), (left, top), touched(self.art))


def touched(image: Image.Image) -> Image.Image:
    """Return a one-bit mask of the pixels that are not fully transparent."""
    return image.getchannel("A").point([0] + [255] * 255, "1")
