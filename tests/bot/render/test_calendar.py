from datetime import date, timedelta
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render.calendar import render_calendar
from bot.render.themes import THEMES

TODAY = date(2026, 3, 4)


def on_phone(days, today=TODAY, theme="nile"):
    image = Image.open(BytesIO(render_calendar(days, today, theme))).convert("L")
    return image.resize((265, 265 * image.height // image.width), Image.Resampling.LANCZOS)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("day", [TODAY, TODAY - timedelta(weeks=12)])
def test_won_played_and_missed_days_differ_on_a_phone_in_greyscale(theme, day):
    looks = [on_phone(days, theme=theme) for days in ({}, {day: False}, {day: True})]
    for one, other in combinations(looks, 2):
        assert sum(ImageChops.difference(one, other).histogram()[64:]) >= 12


def test_days_long_past_or_still_to_come_are_left_out():
    days = {TODAY - timedelta(weeks=13): True, TODAY + timedelta(days=1): True}
    assert render_calendar(days, TODAY) == render_calendar({}, TODAY)


def test_the_mark_for_today_moves_on_overnight():
    _, top, _, bottom = ImageChops.difference(on_phone({}), on_phone({}, TODAY + timedelta(days=1))).getbbox()
    assert bottom - top > 30, "yesterday's cell, 18 pixels tall, changes as well as the new one"
