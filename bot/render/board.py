"""A position as a picture."""

from PIL import Image

from bot.render import cards
from bot.render.heading import paste_heading
from bot.render.layout import Layout, layout_of
from bot.render.marks import Marked, blend_marks
from bot.render.piles import paste_piles
from bot.render.png import encode_png
from bot.render.scenery import scene_of
from bot.render.themes import DEFAULT_THEME, THEMES, Theme
from bot.render.twins import twin_marks
from rules import Position
from rules.position import Outcome


def render_board(
    position: Position,
    theme: str = DEFAULT_THEME,
    highlights: Marked = (),
    *,
    mistakes: Marked = (),
    four_colour: bool = False,
    stopped: bool = False,
) -> bytes:
    """Return the board as a palette PNG. Safe to call from several threads.

    `highlights` and `mistakes` mark cards; a draw or redeal marks the stock.
    `stopped` shows a game that still has moves as ended.
    """
    frame = compose(position, theme, highlights, mistakes=mistakes, four_colour=four_colour, stopped=stopped)
    return encode_png(frame)


def compose(
    position: Position,
    theme: str,
    highlights: Marked = (),
    *,
    mistakes: Marked = (),
    four_colour: bool = False,
    stopped: bool = False,
) -> Image.Image:
    """Return the picture of `render_board` before it is encoded."""
    outcome = Outcome.LOST if stopped and position.outcome == Outcome.PLAYING else position.outcome
    scene = scene_of(THEMES[theme], outcome)
    layout = layout_of(position.variant)
    frame = scene.backdrop.copy()
    paste_heading(frame, scene, position)
    # A won board has its scarab where the last card lay.
    if outcome != Outcome.WON:
        _paste_traces(frame, scene.theme, layout, position)
    _paste_pyramid(frame, scene.theme, layout, position, four_colour)
    paste_piles(frame, scene.theme, layout, position)
    _paste_exposed_faces(frame, scene.theme, layout, position, four_colour)
    blend_marks(frame, scene, layout, highlights, mistakes)
    return frame


def _paste_traces(frame: Image.Image, theme: Theme, layout: Layout, position: Position) -> None:
    for place, card in position.taken:
        if place.zone == "p":
            left, top, width, height = layout.box(place)
            # The foot of the empty place is the part that no remaining card reaches.
            size, foot = (width, layout.step), top + height - layout.step
            cards.trace(theme, size).paste(frame, left, foot)
            cards.trace_face(theme, size, card).paste(frame, left, foot)


def _paste_pyramid(
    frame: Image.Image, theme: Theme, layout: Layout, position: Position, four_colour: bool
) -> None:
    pyramid = position.pyramid
    for card, ((left, top, width, height), on_cards, below) in zip(pyramid, layout.slots, strict=True):
        if card is None:
            continue
        size, covers = (width, height), pyramid[below]
        if not any(covers):
            cards.blank(theme, size, "face", *on_cards).paste(frame, left, top)
            continue
        if all(covers):
            cards.blank_top(theme, size, layout.step, *on_cards).paste(frame, left, top)
        else:
            cards.blank(theme, size, "covered", *on_cards).paste(frame, left, top)
        ink = "covered_" + cards.ink_of(card, four_colour)
        cards.covered_face(theme, (width, layout.step), card, ink).paste(frame, left, top)


def _paste_exposed_faces(
    frame: Image.Image, theme: Theme, layout: Layout, position: Position, four_colour: bool
) -> None:
    twins = twin_marks(position)
    for place, card in position.exposed.items():
        left, top, width, height = layout.box(place)
        ink = cards.ink_of(card, four_colour)
        cards.exposed_face(theme, (width, height), card, ink, twins.get(place)).paste(frame, left, top)
