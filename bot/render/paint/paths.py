"""The path language of assets/artwork.toml, turned into smooth-edged masks."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from math import ceil, cos, floor, sin, tau

from PIL import Image, ImageDraw

Point = tuple[float, float]

ARTWORK: dict[str, list[list[str]]] = tomllib.loads((files("assets") / "artwork.toml").read_text("utf-8"))

_SUPERSAMPLE = 4
_CURVE_STEPS = 20
_CIRCLE_STEPS = 120


def circle(x: float, y: float, radius: float) -> str:
    return f"O{x} {y} {radius}"


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    near = radius * 0.45  # Control points this far from a corner make a quarter circle.
    return (
        f"M{left + radius} {top} L{right - radius} {top} "
        f"C{right - near} {top} {right} {top + near} {right} {top + radius} L{right} {bottom - radius} "
        f"C{right} {bottom - near} {right - near} {bottom} {right - radius} {bottom} "
        f"L{left + radius} {bottom} "
        f"C{left + near} {bottom} {left} {bottom - near} {left} {bottom - radius} L{left} {top + radius} "
        f"C{left} {top + near} {left + near} {top} {left + radius} {top} "
    )


def path_mask(path: str, origin: Point, scale: float) -> tuple[Image.Image, tuple[int, int]]:
    """Return how much of each pixel the path covers, and where that mask's top left corner lies."""
    figures = [
        (width * scale, [(origin[0] + x * scale, origin[1] + y * scale) for x, y in points])
        for width, points in _figures(path)
    ]
    margin = max(width for width, _ in figures) / 2 + 1
    xs, ys = zip(*(point for _, points in figures for point in points), strict=True)
    left, top = floor(min(xs) - margin), floor(min(ys) - margin)
    size = ceil(max(xs) + margin - left) * _SUPERSAMPLE, ceil(max(ys) + margin - top) * _SUPERSAMPLE
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    for width, points in figures:
        fine = [((x - left) * _SUPERSAMPLE, (y - top) * _SUPERSAMPLE) for x, y in points]
        if not width:
            draw.polygon(fine, 255)
            continue
        draw.line(fine, 255, round(width * _SUPERSAMPLE))
        for point in fine:
            draw.circle(point, (width * _SUPERSAMPLE - 1) / 2, 255)
    return mask.reduce(_SUPERSAMPLE), (left, top)


def _figures(path: str) -> list[tuple[float, list[Point]]]:
    """Return each figure's pen width (zero to fill it) and points."""
    figures: list[tuple[float, list[Point]]] = []
    width = 0.0
    for command, arguments in re.findall("([A-Z])([^A-Z]*)", path):
        numbers = [float(word) for word in arguments.split()]
        if command == "W":
            (width,) = numbers
        elif command == "O":
            x, y, radius = numbers
            angles = (tau * step / _CIRCLE_STEPS for step in range(_CIRCLE_STEPS + 1))
            figures.append((width, [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]))
        else:
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            if command == "M":
                figures.append((width, points))
            else:
                so_far = figures[-1][1]
                so_far += points if command == "L" else _curve([so_far[-1], *points])
    return figures


def _curve(controls: list[Point]) -> Iterator[Point]:
    """Walk a Bézier curve of any degree."""
    for step in range(1, _CURVE_STEPS + 1):
        along = step / _CURVE_STEPS
        points = [complex(*point) for point in controls]
        for last in range(len(points) - 1, 0, -1):
            for at in range(last):
                points[at] += (points[at + 1] - points[at]) * along
        yield points[0].real, points[0].imag
