"""The landscape behind the cards, and the empty strip below it."""

from dataclasses import dataclass
from functools import cache
from math import cos, sin, tau
from typing import cast

from PIL import Image, ImageChops

from bot.render.canvas import Canvas
from bot.render.layout import GROUND, SIZE, WIDTH
from bot.render.palette import Palette, ramp, sprite_palette
from bot.render.paths import circle, path_mask
from bot.render.sprites import touched
from bot.render.themes import Colour, Theme
from rules.position import Outcome

_SKY_SHADES = 64
_MOST_COLOURS = 1 << 16  # More than the landscape has edge pixels.
_EDGE_COLOURS = 40
_HORIZON = 460
_SUN = 146, 146
_SUMMIT = 520, 250
_STARS = (
    (330, 40, 18), (392, 96, 11), (318, 168, 12), (566, 34, 12), (604, 112, 17), (470, 60, 14),
    (420, 200, 17), (540, 190, 11), (770, 252, 17), (925, 232, 12), (360, 284, 11), (610, 286, 13),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Scene:
    theme: Theme
    outcome: Outcome
    palette: Palette
    backdrop: Image.Image


# Never dropped: there are only three for each theme, and drawing one takes as long as forty frames.
@cache
def scene_of(theme: Theme, outcome: Outcome) -> Scene:
    colours = theme.scenery[outcome]
    shades = _sky_shades(outcome)
    land = _land(theme, outcome)
    half = _SKY_SHADES // 2
    sky = ramp(colours["zenith"], colours["haze"], half + 1)[:-1]
    sky += ramp(colours["haze"], colours["horizon"], half)

    picture = shades.copy()
    picture.putpalette([channel for colour in sky for channel in colour])
    picture = picture.convert("RGB")
    picture.paste(land, mask=land)

    shared = sprite_palette(theme).colours
    writing = ramp(theme.colours["text"], sky[_SKY_SHADES // 8], 7)
    known = [*shared, *sky, *colours.values(), *writing]
    palette = Palette(known + _edge_colours(picture, _EDGE_COLOURS))
    backdrop = palette.match(picture)
    # Matching to six bits would band the sky, so open sky takes its entries directly.
    backdrop.paste(shades.point(lambda shade: len(shared) + shade), mask=ImageChops.invert(touched(land)))
    return Scene(theme, outcome, palette, backdrop)


def _edge_colours(picture: Image.Image, count: int) -> list[Colour]:
    """Return colours spread over all that the picture uses, however few pixels have them."""
    used = cast(list[tuple[int, Colour]], picture.getcolors(_MOST_COLOURS))
    swatch = Image.new("RGB", (len(used), 1))
    swatch.putdata([colour for _, colour in used])
    channels = swatch.quantize(count).getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))[:count]


def _sky_shades(outcome: Outcome) -> Image.Image:
    """Return each pixel's place on the way from the zenith's colour to the horizon's."""
    last = _SKY_SHADES - 1
    column = bytes(round(last * min(y / _HORIZON, 1) ** 1.8) for y in range(SIZE[1]))
    shades = Image.frombytes("L", (1, SIZE[1]), column).resize(SIZE, Image.Resampling.NEAREST)

    if outcome == Outcome.WON:
        glows = [(9, _ray(number)) for number in range(-15, 3, 2)]
    else:
        glows = [(4, circle(*_SUN, 186)), (9, circle(*_SUN, 160)), (16, circle(*_SUN, 139))]
    light = Image.new("L", SIZE)
    for brighter, path in glows:
        mask, corner = path_mask(path, (0, 0), 1)
        light.paste(brighter, corner, mask)
    return ImageChops.add(shades, light).point(lambda shade: min(shade, last))


def _ray(number: int) -> str:
    x, y = _SUMMIT
    turns = (tau * side / 28 for side in (number, number + 1))
    return f"M{x} {y} " + " ".join(f"L{x + 600 * cos(turn):.1f} {y + 600 * sin(turn):.1f}" for turn in turns)


def _land(theme: Theme, outcome: Outcome) -> Image.Image:
    canvas = Canvas(SIZE, {**theme.colours, **theme.scenery[outcome]})
    if outcome != Outcome.WON:
        for x, y, size in _STARS:
            canvas.sign("star", (x, y), size, "stars")
    canvas.fill("sun", circle(*_SUN, 122))
    canvas.art("distance", (0, 0))
    canvas.art("felucca", (440, 516), 0.8)
    canvas.art("shrine", (24, 232), 0.94)
    canvas.sign("eye", (142, 334), 92, "trim")
    for x in (66, 218):
        canvas.sign("ankh", (x, 322), 64, "trim")
    canvas.art("jackal", (18, 48), 0.92)
    canvas.art("palm", (916, 530), 0.95)
    canvas.art("dunes", (0, 0))
    if outcome == Outcome.WON:
        canvas.art("monument", (_SUMMIT[0], GROUND), (GROUND - _SUMMIT[1]) / 330)
        canvas.sign("scarab", (_SUMMIT[0], 140), 180)
        for x, scale in ((52, 1), (118, 0.7), (900, 0.85)):
            canvas.art("papyrus", (x, GROUND + 2), scale)
    canvas.image.paste(theme.colours["panel"], (0, GROUND, *SIZE))
    frieze(canvas, GROUND)
    return canvas.image


def frieze(canvas: Canvas, top: int) -> None:
    """Paint a border of inlaid blocks, 16 pixels tall, right across the canvas."""
    colours = canvas.colours
    canvas.image.paste(colours["gold"], (0, top, WIDTH, top + 16))
    for left in range(0, WIDTH, 48):
        canvas.image.paste(colours["back"], (left + 10, top + 3, left + 38, top + 13))
        for bar in (left + 2, left + 42):
            canvas.image.paste(colours["edge"], (bar, top + 3, bar + 4, top + 13))
