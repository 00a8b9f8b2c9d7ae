"""A band cut from a board, for a screen that has too many words to leave room for the whole picture."""

from enum import Enum

from bot.render.board.marks import Marked
from bot.render.board.picture import compose
from bot.render.paint.layout import GROUND, HEIGHT, WIDTH
from bot.render.paint.png import encode_png
from rules import Position


class Band(Enum):
    """The top and bottom of each, in the board's pixels."""

    PYRAMID = 0, GROUND + 40
    BOTTOM_ROWS = GROUND - 258, GROUND
    LANDSCAPE = GROUND - 380, GROUND - 10
    PILES = GROUND, HEIGHT


def render_excerpt(
    position: Position, band: Band, theme: str, highlights: Marked, *, four_colour: bool, stars: int | None
) -> bytes:
    """Return one band of the picture that `render_board` draws, as a PNG."""
    frame = compose(position, theme, highlights, four_colour=four_colour, stars=stars)
    top, bottom = band.value
    return encode_png(frame.image.crop((0, top, WIDTH, bottom)), frame.palette)
