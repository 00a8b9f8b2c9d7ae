from importlib.resources import files

import pytest

from bot.render.paint.scenery import scene_of
from bot.render.paint.themes import DEFAULT_THEME, IN_CATALOGUE, THEMES, Mood, Theme
from rules.cards import SUIT_NAMES


def luminance(colour):
    shares = (channel / 255 for channel in colour)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """The ratio that WCAG 2 defines: 4.5 is its minimum for text and 7 its enhanced level."""
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def test_the_default_theme_is_offered_first():
    assert list(THEMES) == [DEFAULT_THEME, "contrast", "papyrus"]


@pytest.mark.parametrize("key", THEMES)
def test_all_writing_stands_out_from_what_it_is_written_on(key):
    theme, least = THEMES[key], 7 if key == "contrast" else 4.5
    pairs = [("text", "panel"), ("muted", "panel"), ("face", "back")]
    pairs += [("edge", badge) for badge in ("gold", "hint", "mistake")]
    pairs += [(suit, "face") for suit in SUIT_NAMES.values()]
    pairs += [(f"covered_{suit}", "covered") for suit in SUIT_NAMES.values()]
    assert [(a, b) for a, b in pairs if contrast(theme.colours[a], theme.colours[b]) < least] == []
    assert contrast(theme.colours.get("prize", theme.colours["gold"]), theme.colours["panel"]) >= 3

    for mood in Mood:
        scene = scene_of(theme, mood)
        sky = scene.frame().image.crop((700, 10, 940, 150 if mood == Mood.PLAYING else 70))
        sky.putpalette(scene.palette)
        sky = sky.convert("RGB")
        assert min(contrast(theme.colours["text"], colour) for _, colour in sky.getcolors()) >= least


def test_high_contrast_sets_exposed_cards_far_apart_from_covered_ones():
    colours = THEMES["contrast"].colours
    assert contrast(colours["face"], colours["covered"]) >= 7


@pytest.mark.parametrize("key", THEMES)
def test_a_palette_leaves_an_entry_free_for_replays(key):
    assert all(len(scene_of(THEMES[key], mood).palette) < 3 * 256 for mood in Mood)


def test_translators_get_the_name_and_description_of_every_theme_that_ships():
    assert {words for theme in THEMES.values() for words in (theme.name, theme.description)} == {
        *IN_CATALOGUE
    }


def test_a_new_theme_needs_no_code_and_no_scenery_for_a_cleared_pyramid():
    text = (files("assets") / "themes" / "nile.toml").read_text("utf-8")
    theme = Theme.parse(text.replace('"Nile"', '"My {own}"').replace("scenery.cleared", "unused"))
    assert theme.name == "My {own}"
    assert theme.scenery[Mood.CLEARED] == theme.scenery[Mood.PLAYING]
