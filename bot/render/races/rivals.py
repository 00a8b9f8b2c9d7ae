"""A racer's own board, with the race's leaders in a corner that no card reaches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.language import _
from bot.render.board.marks import Marked
from bot.render.board.picture import compose
from bot.render.paint.canvas import Canvas
from bot.render.paint.layout import GROUND, Box, layout_of
from bot.render.races.podium import paint_place, points_words
from bot.render.races.tiles import Stage, Tile
from rules import Position

MOST_LANES = 3
# The panel stands on the monument's plinth, and hides the whole of its statue.
_WIDTH, _HEIGHT, _HEAD, _LANE = 272, 247, 42, 68


class Rivals(NamedTuple):
    lanes: Sequence[Tile]
    """The best first, with the player's own among them."""
    own: Tile
    place: str
    """The player's place, in words."""
    goal: int
    """The points at which a lane is full."""
    totals: bool
    """Whether the points are those of several deals."""
    notes: Sequence[str]
    """Short lines for the heading, such as the time that is left."""


def render_racing_board(
    rivals: Rivals, position: Position, theme: str, highlights: Marked = (), **options: Any
) -> bytes:
    """The `options` are those of `render_board`."""
    frame = compose(position, theme, highlights, notes=rivals.notes, **options)
    canvas = Canvas(frame.image)
    top = GROUND - _HEIGHT if layout_of(position.variant).fills_sky else 0
    canvas.box("panel", (0, top, _WIDTH, top + _HEIGHT), 14)
    canvas.write("prize", rivals.place, (_WIDTH // 2, top + 34), 25, _WIDTH - 20)
    room = (_HEIGHT - _HEAD) // len(rivals.lanes)
    for at, racer in enumerate(rivals.lanes):
        lane = Box(10, top + _HEAD + at * room + (room - _LANE) // 2, _WIDTH - 20, _LANE)
        _paint_lane(canvas, lane, racer, rivals)
    return frame.png()


def _paint_lane(canvas: Canvas, lane: Box, racer: Tile, rivals: Rivals) -> None:
    left, top, right, bottom = lane.edges
    own = racer == rivals.own
    paint_place(canvas, (left + 23, top + 28), 23, racer.place, "panel")
    left += 56
    room = right - left
    points = _("Left the race") if racer.stage == Stage.LEFT else points_words(racer, totals=rivals.totals)
    canvas.write("text" if own else "muted", points, (left, top + 52), 20, room, align="left")
    name = racer.name_within(23, room)
    canvas.write("prize" if own else "text", name, (left, top + 24), 23, room, align="left")
    reach = left + room * min(racer.points, rivals.goal) // rivals.goal
    canvas.block("idle", (left, bottom - 9, right, bottom - 3))
    canvas.block("prize" if own else "muted", (left, bottom - 9, reach, bottom - 3))
