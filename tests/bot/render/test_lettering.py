import random

import pytest

from bot.render.paint.lettering import legible, text_mask, wrapped


@pytest.mark.parametrize("text", ["Stock", "Keine Züge mehr möglich", "Пирамида разобрана полностью", ""])
def test_text_shrinks_to_its_room(text):
    assert text_mask(text, 30, 150)[0].width <= 150


def test_long_text_wraps_into_two_even_lines():
    assert wrapped("Noch nicht aufgedeckt", 20, 170) == ["Noch nicht", "aufgedeckt"]
    assert wrapped("Face down", 20, 170) == ["Face down"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("ЁЖЩЪЭЮЯ ёжщъэюя", "ЁЖЩЪЭЮЯ ёжщъэюя"),
        ("ßÄñãçœ «¿¡»", "ßÄñãçœ «¿¡»"),
        ("Zoe\u0308", "Zoë"),
        ("𝓐𝓷𝓷𝓪", "Anna"),
        ("🔥 Max 🔥", "Max"),
        ("a\nb\u202e\x00", "a b"),
        ("x" + "\u0334" * 50, "x"),
        ("山田太郎 2", ""),
        ("محمد", ""),
        ("Mᴀx", "Max"),
        ("ᴍᴀx ʀᴇx", "max rex"),
        ("🅜🅰x", "MAx"),
        ("M🔥🔥x", "M·x"),
        ("Maximilian 山", ""),
        ("Mꪖx", ""),
    ],
)
def test_a_name_keeps_what_the_font_can_write(name, shown):
    assert legible(name, 26, 600) == shown


def test_a_long_name_is_cut_with_an_ellipsis():
    shown = legible("Bartholomew the Magnificent III", 26, 220)
    assert shown.startswith("Barth")
    assert shown.endswith("…")


def test_no_letter_of_any_script_drops_out_of_a_name():
    letters = [letter for letter in map(chr, range(0x80, 0x20000)) if letter.isalnum()]
    for letter in random.Random(6).sample(letters, 300) + letters[:1500:5]:
        assert legible(f"Bob {letter}", 26, 600) != "Bob", letter


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("🇲ax", "Max"),
        ("🇲\u200b🇦\u200b🇽", "MAX"),
        ("Max🇩🇪", "Max"),
        ("₳lex", ""),
        ("Ann₳", ""),
        ("Max ₳", "Max"),
    ],
)
def test_a_sign_that_stands_for_a_letter_is_not_dropped_from_either_end_of_a_name(name, shown):
    assert legible(name, 26, 600) == shown
