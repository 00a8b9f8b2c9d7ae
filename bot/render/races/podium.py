"""The end of a race: the first three on a podium, and a table below."""

from collections.abc import Sequence
from math import ceil

from bot.language import _, ngettext, number
from bot.language.names import game_name
from bot.render.paint.canvas import FRIEZE, Canvas
from bot.render.paint.layout import GROUND, HEIGHT, WIDTH, Box
from bot.render.paint.scenery import paint_stars, scene_of
from bot.render.paint.themes import Mood, Theme
from bot.render.races.tiles import Field, Stage, Tile

_MIDDLE = 520  # Under the monument's tip.
_STEP_WIDTH = 276
METALS = {1: "gold", 2: "silver", 3: "bronze"}
_STEPS = {1: 236, 2: 170, 3: 116}
_PLAQUE = 150
_TABLE_OF_ALL = 8  # A longer table leaves out those on the podium.
# A match's table has a column for each deal, so it has one row under another and the scene moves up for it.
_MATCH_ROW, _MOST_MATCH_ROWS = 39, 12


def render_podium(race: Field, theme: Theme) -> bytes:
    frame = scene_of(theme, Mood.WON).frame()
    canvas = Canvas(frame.image)
    ranked = sorted(race.racers, key=lambda racer: racer.place or len(race.racers))
    honoured = [racer for racer in ranked[:3] if racer.place in _STEPS and racer.stage != Stage.LEFT]
    for racer, side in zip(honoured, (0, -1, 1), strict=False):
        _paint_step(canvas, _MIDDLE + side * _STEP_WIDTH, racer, points_words(racer, totals=race.deal > 1))
    if race.deal > 1:
        _paint_match(canvas, ranked, race.deal)
        return frame.png()
    _paint_table(canvas, [each for each in ranked if len(ranked) <= _TABLE_OF_ALL or each not in honoured])
    canvas.write(
        "text", _("{game} race", game=game_name(race.game)), (WIDTH - 22, 56), 34, 310, "sky", "right"
    )
    if race.deals > 1:
        deal = _("Deal {number} of {deals}", number=race.deal, deals=race.deals)
        canvas.write("text", deal, (WIDTH - 22, 100), 25, 280, "sky", "right")
    return frame.png()


def points_words(racer: Tile, *, totals: bool) -> str:
    if totals:
        return _("Total: {points}", points=number(racer.points))
    return ngettext("{count} point", "{count} points", racer.points)


def paint_place(canvas: Canvas, centre: tuple[int, int], radius: int, place: int | None, on: str) -> None:
    """Paint a place as a medal, so that it cannot be taken for points."""
    if place:
        paper, ink = (METALS[place], "edge") if place in METALS else ("back", "face")
        canvas.disc(paper, centre, radius, on)
        letter = radius * 10 // 9
        canvas.write(ink, str(place), (centre[0], centre[1] + letter // 2), letter, radius * 3 // 2, paper)


def _paint_step(canvas: Canvas, middle: int, racer: Tile, points: str) -> None:
    assert racer.place
    metal, height = METALS[racer.place], _STEPS[racer.place]
    left, right, top = middle - _STEP_WIDTH // 2, middle + _STEP_WIDTH // 2, GROUND - height
    canvas.block("edge", (left - 2, top, right + 2, GROUND))
    canvas.block(metal, (left + 2, top + 4, right - 2, GROUND))
    for x in range(left + 12, right - 20, 32):
        canvas.block("back", (x + 4, top + 12, x + 26, top + 20))
    figure = 110 - 20 * racer.place
    canvas.write(
        "edge", str(racer.place), (middle, top + 10 + (height + figure) // 2), figure, _STEP_WIDTH, metal
    )

    plaque = left + 6, top - _PLAQUE - 6, right - 6, top - 6
    canvas.box("edge", plaque, 20)
    canvas.box(metal, plaque, 20, "edge", inset=2)
    canvas.box("panel", plaque, 20, metal, inset=6)
    room = _STEP_WIDTH - 44
    canvas.write("text", racer.name_within(32, room), (middle, plaque[1] + 50), 32, room)
    paint_stars(canvas, (middle, plaque[1] + 83), 36, racer.stars)
    canvas.write("muted", points, (middle, plaque[1] + 132), 22, room)
    if racer.computer:
        canvas.sign("text", "robot", (left + 42, plaque[1] + 82), 38, "panel")


def _paint_match(canvas: Canvas, racers: Sequence[Tile], deals: int) -> None:
    shown = racers if len(racers) <= _MOST_MATCH_ROWS else racers[: _MOST_MATCH_ROWS - 1]
    rows, top = 1 + min(len(racers), _MOST_MATCH_ROWS), GROUND + FRIEZE + 2
    height = max(min((HEIGHT - 4 - top) // rows, 64), _MATCH_ROW)
    if (lift := top + rows * height + 4 - HEIGHT) > 0:
        canvas.image.paste(canvas.image.crop((0, lift, WIDTH, top)), (0, 0))
        top -= lift
        canvas.block("panel", (0, top, WIDTH, HEIGHT))
    letter, pitch = min(height * 3 // 5, 30), 150 if deals < 4 else 104
    edges = [WIDTH - 44 - pitch * column for column in range(deals, 0, -1)] + [WIDTH - 24]
    heads = [*(_("Deal {number}", number=deal) for deal in range(1, deals + 1)), _("Total")]
    for right, head in zip(edges, heads, strict=True):
        canvas.write("muted", head, (right, top + height - 10), 21, pitch - 10, align="right")
    for row, racer in enumerate(shown, 1):
        y, room = top + row * height, edges[0] - pitch - 60
        canvas.box("idle", (8, y, WIDTH - 8, y + height), 10, "panel", inset=2)
        baseline = y + (height + letter) // 2
        canvas.write("muted", str(racer.place or "–"), (42, baseline), letter, 44, "idle")
        canvas.write("text", racer.name_within(letter, room), (78, baseline), letter, room, "idle", "left")
        total = None if racer.stage == Stage.LEFT else racer.points
        for right, points in zip(edges, (*racer.scores, total), strict=True):
            ink, said = "prize" if right == edges[-1] else "text", "–" if points is None else number(points)
            canvas.write(ink, said, (right, baseline), letter, pitch - 10, "idle", "right")
    if more := len(racers) - len(shown):
        rest = ngettext("and {count} more", "and {count} more", more)
        canvas.write("muted", rest, (78, HEIGHT - 14), letter, 600, align="left")


def _paint_table(canvas: Canvas, racers: Sequence[Tile]) -> None:
    columns = 1 if len(racers) <= 4 else 2 if len(racers) <= 10 else 3 if len(racers) <= 18 else 4
    rows, top = ceil(len(racers) / columns), GROUND + FRIEZE + 6
    width, height = min((WIDTH - 12) // columns, 680), min((HEIGHT - 6 - top) // rows, 80)
    left, top = (WIDTH - columns * width) // 2, (top + HEIGHT - 6 - rows * height) // 2
    for at, racer in enumerate(racers):
        column, row = divmod(at, rows)
        _paint_row(canvas, Box(left + column * width, top + row * height, width, height), racer)


def _paint_row(canvas: Canvas, box: Box, racer: Tile) -> None:
    canvas.box("idle", box.edges, 12, "panel", inset=3)
    letter = min(box.height * 47 // 100, box.width // 11)
    left, right, baseline = box.left + 10, box.left + box.width - 12, box.top + (box.height + letter) // 2
    place = str(racer.place or "–")
    canvas.write("muted", place, (left + letter * 4 // 5, baseline), letter, letter * 8 // 5, "idle")
    left += letter * 2
    if racer.computer:
        canvas.sign(
            "text", "robot", (left + letter * 2 // 3, baseline - letter * 3 // 5), letter * 4 // 3, "idle"
        )
        left += letter * 5 // 3
    points = "–" if racer.stage == Stage.LEFT else number(racer.points)
    room = (
        right
        - left
        - letter // 2
        - canvas.write("muted", points, (right, baseline), letter, letter * 3, "idle", "right")
    )
    canvas.write("text", racer.name_within(letter, room), (left, baseline), letter, room, "idle", "left")
