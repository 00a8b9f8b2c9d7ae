"""The layout of the cards, as data: what covers what, and where it lies."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import NamedTuple

_GIZA_DEPTH = 3


class Kind(StrEnum):
    PYRAMID = "pyramid"
    GIZA = "giza"
    TRIANGLE = "triangle"


class Spot(NamedTuple):
    x: int
    """The card's left edge, in half card widths from the left of the layout."""
    y: int
    """The row, from the top."""


@dataclass(frozen=True, slots=True)
class Shape:
    """Places are numbered row by row from the top left, so a cover comes after what it covers."""

    kind: Kind
    scored: int
    """The first so many places are the pyramid, which counts for the score."""
    covers: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    """For each place, those that lie directly on it."""
    spots: tuple[Spot, ...] = field(compare=False, repr=False)
    rows: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    """The places of each row, from the top."""
    mirror: tuple[int, ...] = field(compare=False, repr=False)
    """For each place, the one it swaps with when the layout is flipped left to right."""

    @property
    def size(self) -> int:
        return len(self.spots)


@cache
def shape_of(kind: Kind, height: int) -> Shape:
    """Return the shape whose pyramid has `height` rows. Giza's columns are one more than that."""
    widths = list(range(height, 0, -1) if kind == Kind.TRIANGLE else range(1, height + 1))
    scored = sum(widths)
    if kind == Kind.GIZA:
        widths += [height + 1] * _GIZA_DEPTH
    spots = tuple(
        Spot(max(widths) - width + 2 * at, y) for y, width in enumerate(widths) for at in range(width)
    )
    rows = tuple(tuple(place for place, spot in enumerate(spots) if spot.y == y) for y in range(len(widths)))
    # A card lies on those it overlaps in the row above, except that the columns stand clear of the pyramid.
    covers = tuple(
        ()
        if y + 1 in (height, len(rows))
        else tuple(cover for cover in rows[y + 1] if abs(spots[cover].x - x) < 2)
        for x, y in spots
    )
    return Shape(kind, scored, covers, spots, rows, tuple(place for row in rows for place in reversed(row)))
