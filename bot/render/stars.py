"""A game's three stars: solid if earned, and hollow if not."""

from bot.render.canvas import Canvas, Size

MOST_STARS = 3


def paint_stars(
    canvas: Canvas, centre: Size, size: int, earned: int, on: str = "panel", hollow: str = "faint"
) -> None:
    for at in range(MOST_STARS):
        where = centre[0] + (at - 1) * size * 9 // 8, centre[1]
        if at < earned:
            canvas.sign("prize", "star", where, size, on)
        else:
            canvas.sign(hollow, "hollow_star", where, size, on)
