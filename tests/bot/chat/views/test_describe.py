import random
from dataclasses import replace

import pytest

from bot.chat.views.describe import alt_text, text_board
from rules import Position, parse_deck
from rules.moves import DRAW
from rules.shuffle import shuffled_deck
from rules.variants import ANUBIS, GIZA, KING_TUT, PYRAMID, TRIANGLE, VARIANTS
from tests.support.decks import deck_with


def dealt(variant):
    return Position.deal(variant, shuffled_deck(b"words", variant.decks))


def played_out(position):
    chance = random.Random(1)
    while moves := position.legal_moves():
        yield position
        position = position.play(chance.choice(moves))


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_the_words_give_the_ranks_under_a_waste_and_those_face_down(describe):
    start = Position.deal(PYRAMID, parse_deck(deck_with(at28="2s 3s 4s 5s 6s 7s", at48="Ks Qh As Qs")))
    assert "6 deep. Under it: 6, 5, 4, 3." in describe(start.play_all([DRAW] * 6))
    assert "Face down: A×1, Q×2." in describe(start.play_all([DRAW] * 20))


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_the_words_tell_nothing_of_the_stocks_order(describe):
    position = dealt(ANUBIS)
    assert describe(position) == describe(replace(position, stock=position.stock[::-1]))


@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), ANUBIS.with_house_rules(rows=10)], ids=[*VARIANTS, "largest"]
)
def test_a_text_board_keeps_its_height_and_all_words_fit_discords_limits(variant):
    start = dealt(variant.with_house_rules(covered_pairs=True))
    heights = set()
    for position in played_out(start):
        text, alt = text_board(position, as_tall_as=start), alt_text(position)
        heights.add(len(text.splitlines()))
        assert len(text) < 2000
        assert len(alt) <= 1024
        assert alt.endswith(".")
    assert len(heights) == 1


def test_each_shape_is_described_in_its_own_terms():
    giza = text_board(dealt(GIZA))
    assert "Column 8: " in giza
    assert "Row 8" not in giza
    assert "Stock" not in giza + alt_text(dealt(GIZA))
    assert "the one before it" in text_board(dealt(TRIANGLE))
    assert "Stock: 24 face down. Pass 1." in text_board(dealt(KING_TUT))
