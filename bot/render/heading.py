"""The words in the sky: the game's name, the pass, and how the game ended."""

from PIL import Image

from bot.render.cache import cached
from bot.render.canvas import Canvas
from bot.render.layout import WIDTH
from bot.render.scenery import Scene, scene_of
from bot.render.sprites import Overlay, Sprite
from bot.render.themes import Theme
from rules import Position
from rules.position import Outcome

_SIZE = 360, 186
_LEFT = WIDTH - _SIZE[0]
_RIGHT = _SIZE[0] - 22


def paste_heading(frame: Image.Image, scene: Scene, position: Position) -> None:
    variant = position.variant
    redeals = variant.passes - position.pass_number
    if scene.outcome == Outcome.PLAYING:
        note = {0: "No redeal", 1: "1 redeal left"}.get(redeals, f"{redeals} redeals left")
    else:
        note = {Outcome.WON: "Cleared!", Outcome.LOST: "No moves left"}.get(position.outcome, "Game over")
    which_pass = f"Pass {position.pass_number} of {variant.passes}"
    _heading(scene.theme, scene.outcome, variant.name, which_pass, note).paste(frame, _LEFT, 0)


@cached
def _heading(theme: Theme, outcome: Outcome, name: str, which_pass: str, note: str) -> Sprite:
    canvas = Canvas(_SIZE, theme.colours)
    canvas.text("text", name, (_RIGHT, 56), 36, align="right", max_width=_RIGHT)
    canvas.text("text", which_pass, (_RIGHT, 106), 27, align="right")
    if outcome == Outcome.PLAYING:
        canvas.text("text", note, (_RIGHT, 148), 23, align="right")
    else:
        plaque = _RIGHT - 246, 122, _RIGHT + 6, 184
        canvas.box("edge", plaque, 31)
        canvas.box("gold" if outcome == Outcome.WON else "mistake", plaque, 31, inset=3)
        height = 34 if outcome == Outcome.WON else 28
        canvas.text("edge", note, (_RIGHT - 120, 153 + height / 2), height, max_width=216)
    scene = scene_of(theme, outcome)
    sky = scene.backdrop.crop((_LEFT, 0, WIDTH, _SIZE[1]))
    Overlay(canvas.image).blend(sky, scene.palette, 0, 0)
    return Sprite(sky)
