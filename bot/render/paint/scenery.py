"""The landscape behind the cards, and the empty strip below it."""

from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import cos, sin, tau
from typing import cast

from isal import isal_zlib
from PIL import Image, ImageChops

from bot.render.paint.canvas import Canvas, Size
from bot.render.paint.layout import GROUND, SIZE, WIDTH
from bot.render.paint.palette import palette_of, ramp
from bot.render.paint.paths import ARTWORK, Point, circle, path_mask
from bot.render.paint.png import Frame, rows_of
from bot.render.paint.sprites import forget_drawings
from bot.render.paint.themes import Colour, Colours, Mood, Theme

_SIZE = WIDTH, GROUND
_SKY_SHADES = 64
_MOST_COLOURS = 1 << 16  # More than the landscape has edge pixels.
_EDGE_COLOURS = 16
_HORIZON = 460
_SUN = 146, 146
_SUMMIT = 520, 250
_STARS = (
    (330, 40, 18), (392, 96, 11), (318, 168, 12), (566, 34, 12), (604, 112, 17), (470, 60, 14),
    (420, 200, 17), (540, 190, 11), (770, 252, 17), (925, 232, 12), (360, 284, 11), (610, 286, 13),
)  # fmt: skip


@dataclass(frozen=True)
class Scene:
    palette: bytes
    rows: bytes
    is_packed: bool
    """An ending's landscape is needed once a game, so it is kept compressed."""

    def frame(self) -> Frame:
        """Return a copy to draw on."""
        return Frame(SIZE, isal_zlib.decompress(self.rows) if self.is_packed else self.rows, self.palette)


# Kept until the bot is idle: there are four for each theme, and drawing one takes as long as forty frames.
@cache
def scene_of(theme: Theme, mood: Mood) -> Scene:
    colours = theme.scenery[mood]
    shades = _sky_shades(mood)
    land = _land({**theme.colours, **colours}, mood)
    half = _SKY_SHADES // 2
    sky = ramp(colours["zenith"], colours["haze"], half + 1)[:-1]
    sky += ramp(colours["haze"], colours["horizon"], half)

    picture = shades.copy()
    picture.putpalette(_channels(sky))
    picture = picture.convert("RGB")
    picture.paste(land, mask=land)

    shared = palette_of(theme, sky[_SKY_SHADES // 16])
    own = [*colours.values(), theme.colours["gold"], *_edge_colours(picture, _EDGE_COLOURS), *sky]
    backdrop = _nearest(picture, own).point(lambda entry: len(shared) + entry)
    # `_nearest` is too coarse for a gradient and would leave bands, so the open sky gets its palette entries
    # directly.
    open_sky = land.getchannel("A").point(lambda alpha: 255 * (alpha < 48))
    backdrop.paste(shades.point(lambda shade: len(shared) + len(own) - len(sky) + shade), mask=open_sky)
    canvas = Canvas.new(SIZE, "panel")
    canvas.image.paste(backdrop)
    canvas.frieze(GROUND)
    rows, is_packed = rows_of(canvas.image), mood != Mood.PLAYING
    return Scene(_channels(shared + own), isal_zlib.compress(rows) if is_packed else rows, is_packed)


def forget_pictures() -> None:
    """Give back the memory of all that was drawn. The next picture draws its parts again."""
    forget_drawings()
    scene_of.cache_clear()


def _channels(colours: list[Colour]) -> bytes:
    return bytes(chain.from_iterable(colours))


def _nearest(picture: Image.Image, colours: list[Colour]) -> Image.Image:
    """Return each pixel's place among `colours`. Dithering would only add noise and bytes."""
    lookup = Image.new("P", (1, 1))
    # Pillow compares only the top six bits of each channel. Cutting the palette to six bits too makes each of
    # its colours match its own entry.
    lookup.putpalette(bytes(channel & 0b11111100 for channel in _channels(colours)))
    return Image.frombytes("L", _SIZE, picture.quantize(palette=lookup, dither=Image.Dither.NONE).tobytes())


def _edge_colours(picture: Image.Image, count: int) -> list[Colour]:
    """Return colours spread over all that the picture uses, however few pixels have them."""
    used = cast(list[tuple[int, Colour]], picture.getcolors(_MOST_COLOURS))
    swatch = Image.new("RGB", (len(used), 1))
    swatch.putdata([colour for _, colour in used])
    channels = swatch.quantize(count).getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))[:count]


def _sky_shades(mood: Mood) -> Image.Image:
    """Return each pixel's place on the way from the zenith's colour to the horizon's."""
    last = _SKY_SHADES - 1
    column = bytes(round(last * min(y / _HORIZON, 1) ** 1.8) for y in range(_SIZE[1]))
    shades = Image.frombytes("L", (1, _SIZE[1]), column).resize(_SIZE, Image.Resampling.NEAREST)

    if mood == Mood.WON:
        glows = [(9, _ray(number)) for number in range(-15, 3, 2)]
    else:
        glows = [(11, circle(*_SUN, 142))]
    light = Image.new("L", _SIZE)
    for brighter, path in glows:
        mask, corner = path_mask(path, (0, 0), 1)
        light.paste(brighter, corner, mask)
    return ImageChops.add(shades, light).point(lambda shade: min(shade, last))


def _ray(number: int) -> str:
    x, y = _SUMMIT
    angles = (tau * side / 28 for side in (number, number + 1))
    return f"M{x} {y} " + " ".join(
        f"L{x + 600 * cos(angle):.1f} {y + 600 * sin(angle):.1f}" for angle in angles
    )


def _land(colours: Colours, mood: Mood) -> Image.Image:
    land = Image.new("RGBA", _SIZE)

    def fill(colour: str, path: str, origin: Point = (0, 0), scale: float = 1) -> None:
        mask, corner = path_mask(path, origin, scale)
        layer = Image.new("RGBA", mask.size, colours[colour])
        layer.putalpha(mask)
        land.alpha_composite(layer, corner)

    def art(name: str, origin: Point, scale: float = 1, ink: str = "ink") -> None:
        for colour, path in ARTWORK[name]:
            fill(ink if colour == "ink" else colour, path, origin, scale)

    def sign(name: str, x: int, y: int, size: int, ink: str) -> None:
        art(name, (x - size / 2, y - size / 2), size / 100, ink)

    if mood != Mood.WON:
        for star in _STARS:
            sign("twinkle", *star, "stars")
    fill("sun", circle(*_SUN, 122))
    art("distance", (0, 0))
    art("felucca", (440, 516), 0.8)
    art("shrine", (24, 232), 0.94)
    sign("eye", 142, 334, 92, "trim")
    for x in (66, 218):
        sign("ankh", x, 322, 64, "trim")
    art("jackal", (18, 48), 0.92)
    art("palm", (916, 530), 0.95)
    art("dunes", (0, 0))
    foot, scale = (_SUMMIT[0], GROUND), (GROUND - _SUMMIT[1]) / 330
    if mood in (Mood.WON, Mood.CLEARED):
        art("monument", foot, scale)
    if mood == Mood.WON:
        art("capstone", foot, scale)
        sign("scarab", _SUMMIT[0], 140, 180, "gold")
        for x, size in ((52, 1), (118, 0.7), (900, 0.85)):
            art("papyrus", (x, GROUND + 2), size)
    return land


MOST_STARS = 3


def paint_stars(
    canvas: Canvas, centre: Size, size: int, earned: int, on: str = "panel", hollow: str = "faint"
) -> None:
    for at in range(MOST_STARS):
        where = centre[0] + (at - 1) * size * 9 // 8, centre[1]
        if at < earned:
            canvas.sign("prize", "star", where, size, on)
        else:
            canvas.sign(hollow, "hollow_star", where, size, on)
