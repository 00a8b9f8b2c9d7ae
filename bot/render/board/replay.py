"""A game as an animated GIF."""

from collections.abc import Iterator

from PIL import GifImagePlugin, Image, ImageChops

from bot.language import _, speaking
from bot.language.catalogues import ENGLISH
from bot.render.board.picture import compose
from bot.render.paint.canvas import Canvas
from bot.render.paint.layout import GROUND
from bot.render.paint.palette import CLEAR
from bot.render.paint.png import Frame
from bot.render.paint.scenery import forget_pictures
from bot.render.paint.themes import DEFAULT_THEME
from rules import Position
from rules.moves import Line

# Milliseconds.
_OPENING = 1200
_MARKED = 600
_PLAYED = 450
_ENDING = 6000

NUMBER_PLAQUE = 10, GROUND - 8, 250, GROUND + 50
"""On the frieze, across from the plaque of the cards removed."""

_LEAVE_IN_PLACE = 1
_TRAILER = b";"


def render_replay(
    start: Position,
    moves: Line,
    theme: str = DEFAULT_THEME,
    *,
    four_colour: bool = False,
    language: str = ENGLISH,
    stars: int | None = None,
) -> bytes:
    """Return a GIF that marks each pair or King, takes it, and rests on the last position with its `stars`.

    It is made in the solver's process, which knows no language but the one that it is told. Replays are too
    rare to be worth the memory of keeping their drawings there.
    """
    with speaking(language):
        film = _encode_gif(_frames(start, moves, theme, four_colour, stars))
    forget_pictures()
    return film


def _encode_gif(frames: Iterator[tuple[Frame, int]]) -> bytes:
    # Pillow's own animation writer keeps every frame in memory; this keeps two.
    parts: list[bytes] = []
    previous = first_palette = None
    for frame, duration in frames:
        image, palette = frame.image, frame.palette
        image.putpalette(palette)
        if previous is None:
            first_palette = palette
            parts += GifImagePlugin.getheader(image.copy(), info={"loop": 0, "optimize": False})[0]
        recoloured = palette != first_palette
        patch, corner = (image, (0, 0)) if previous is None or recoloured else _changes(previous, image)
        parts += GifImagePlugin.getdata(
            patch,
            corner,
            duration=duration,
            transparency=CLEAR,
            disposal=_LEAVE_IN_PLACE,
            include_color_table=recoloured,
        )
        previous = image
    return b"".join(parts) + _TRAILER


def _frames(
    position: Position, moves: Line, theme: str, four_colour: bool, stars: int | None
) -> Iterator[tuple[Frame, int]]:
    yield compose(position, theme, four_colour=four_colour), _OPENING if moves else _ENDING
    for number, move in enumerate(moves, 1):
        if move.places:
            yield _numbered(compose(position, theme, [move], four_colour=four_colour), number), _MARKED
        position, last = position.play(move), number == len(moves)
        frame = compose(position, theme, four_colour=four_colour, stars=stars if last else None)
        yield _numbered(frame, number), _ENDING if last else _PLAYED


def _numbered(frame: Frame, number: int) -> Frame:
    """Say which move is being made, counting as a review does."""
    canvas, (left, top, right, bottom) = Canvas(frame.image), NUMBER_PLAQUE
    canvas.block("gold", NUMBER_PLAQUE)
    canvas.block("panel", (left + 2, top + 2, right - 2, bottom - 2))
    words = _("Move {number}", number=number)
    canvas.write("text", words, (left + 14, bottom - 14), 32, right - left - 28, align="left")
    return frame


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the part of `after` that differs, transparent where it does not, and its top left corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(CLEAR, mask=difference.crop(box).point([255] + [0] * 255, "1"))
    return patch, (box[0], box[1])
