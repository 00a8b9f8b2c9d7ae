from dataclasses import replace

import pytest

from bot.render.paint.layout import GROUND, WIDTH
from bot.render.paint.themes import THEMES
from rules.moves import DRAW, Place, read_moves
from tests.bot.render.looking import all_differ, area, on_phone, small_game

CLEARING = read_moves("p3+p4 p5 p1 p2 p0")
PLAYING = small_game("Kc Kd Kh 6h 7s Ks")
WON = PLAYING.play_all(CLEARING)
CLEARED = small_game("Kc Kd Kh 6h 7s Ks 2c").play_all([*CLEARING, DRAW])
LOST = small_game("Kc Kd Kh 6h 6s 2s")
LANDSCAPE = 0, 0, WIDTH, GROUND - 10


@pytest.mark.parametrize("theme", THEMES)
def test_a_win_a_cleared_pyramid_and_a_loss_each_have_their_own_sky_and_words(theme, picture):
    assert [each.outcome for each in (WON, CLEARED, LOST)] == ["won", "lost", "lost"]
    images = [picture(each, theme) for each in (PLAYING, WON, CLEARED, LOST)]
    assert len({image.getpixel((5, 400)) for image in images}) == 4
    assert all_differ([on_phone(image, LANDSCAPE) for image in images])


def test_a_cleared_pyramid_says_how_many_cards_kept_it_from_a_win(picture):
    more = replace(CLEARED, wastes=(CLEARED.wastes[0] * 3,))
    assert all_differ([on_phone(picture(each), LANDSCAPE) for each in (CLEARED, more)])


def test_an_empty_pyramid_is_no_ending_while_moves_remain_unless_the_game_is_stopped(picture):
    emptied = small_game("Kc Kd Kh 6h 7s Ks 2c").play_all(CLEARING)
    assert picture(emptied).getpixel((5, 400)) == picture(PLAYING).getpixel((5, 400))
    assert picture(emptied, stopped=True).crop(LANDSCAPE) == picture(CLEARED).crop(LANDSCAPE)


@pytest.mark.parametrize("theme", THEMES)
def test_a_stopped_game_looks_ended_and_keeps_its_cards_readable(theme, picture):
    playing, stopped = picture(PLAYING, theme), picture(PLAYING, theme, stopped=True)
    assert stopped.getpixel((5, 400)) == picture(LOST, theme).getpixel((5, 400))
    left, top, right, bottom = area(PLAYING, Place("p", 3))
    card = left + 12, top + 12, right - 12, bottom - 12
    assert stopped.crop(card) == playing.crop(card)
    assert picture(WON, theme, stopped=True) == picture(WON, theme)


@pytest.mark.parametrize("theme", THEMES)
def test_an_ending_shows_its_stars_and_a_game_in_play_shows_none(theme, picture):
    for ending, stars in ((WON, (2, 3)), (CLEARED, (0, 1)), (LOST, (None, 0))):
        assert all_differ([on_phone(picture(ending, theme, stars=count)) for count in stars])
    assert picture(PLAYING, theme, stars=0) == picture(PLAYING, theme)
