"""Palette entries. Each means the same in every theme, so one drawing serves them all."""

from functools import cache
from itertools import chain

from bot.render.paint.themes import Colour, Colours, Theme

CLEAR = 255
"""The entry of a pixel that nothing was drawn on. No palette is this long."""

_SUITS = "spades", "hearts", "diamonds", "clubs"
_COVERED_SUITS = tuple(f"covered_{suit}" for suit in _SUITS)
_METALS = "bronze", "silver", "gold", "ice"
_NAMES = (
    *("panel", "face", "covered", "mortar", "edge", "back", "text", "muted", "hint", "mistake"),
    *("carving", "idle", "faint", "prize", "sky"),
    *_SUITS,
    *_COVERED_SUITS,
    *_METALS,
)
# The colours that meet at an edge. Each pair gets the shades between them, which is what smooths that edge.
_NEIGHBOURS = {
    "face": (*_SUITS, "gold", "back"),
    "covered": (*_COVERED_SUITS, "mortar", "gold"),
    "edge": (*_METALS, "hint", "mistake"),
    "panel": ("text", "muted", "gold", "edge", "back", "idle", "faint", "ice", "prize"),
    "idle": ("text", "muted", "gold", "faint", "prize", "back"),
    "back": ("gold",),
    "sky": ("text",),
}
_PAIRS = [(one, other) for one, others in _NEIGHBOURS.items() for other in others]
# More shades cannot be told apart at the size that Discord shows, and each one makes the file larger.
_SHADES = 1

ENTRY = {name: entry for entry, name in enumerate(_NAMES)}


@cache
def coverage_entries(ink: str, on: str | None) -> list[int]:
    """Return the entry for each share, 0 to 255, of a pixel that `ink` covers on the colour `on`.

    Colours that are not neighbours meet at a hard edge.
    """
    between: list[int] = []
    for number, pair in enumerate(_PAIRS):
        if pair in ((on, ink), (ink, on)):
            first = len(_NAMES) + number * _SHADES
            between = sorted(range(first, first + _SHADES), reverse=pair[0] == ink)
    steps = [CLEAR, *between, ENTRY[ink]]
    return [steps[round(share / 255 * (len(steps) - 1))] for share in range(256)]


def palette_of(theme: Theme, sky: Colour = (0, 0, 0)) -> list[Colour]:
    """Return the colour of every entry. `sky` is what lies behind a board's heading."""
    colours = {**_mixed(theme.colours), **theme.colours, "sky": sky}
    shades = (ramp(colours[one], colours[other], _SHADES + 2)[1:-1] for one, other in _PAIRS)
    return [*(colours[name] for name in _NAMES), *chain.from_iterable(shades)]


def _mixed(colours: Colours) -> Colours:
    """Return the colours that a theme need not name."""
    return {
        "carving": mix(colours["covered"], colours["mortar"], 0.2),
        "idle": mix(colours["panel"], colours["muted"], 0.16),
        "faint": mix(colours["panel"], colours["muted"], 0.42),
        "prize": colours["gold"],
        "bronze": (205, 127, 70),
        "silver": (184, 192, 208),
        "ice": (132, 208, 245),
    }


def ramp(start: Colour, end: Colour, count: int) -> list[Colour]:
    """Return `count` evenly spaced colours, both ends included."""
    return [mix(start, end, step / (count - 1)) for step in range(count)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
