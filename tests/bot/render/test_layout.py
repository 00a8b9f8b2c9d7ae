from dataclasses import replace

import pytest

from bot.language import speaking
from bot.render.paint.layout import GROUND, HEIGHT, WIDTH, layout_of
from rules import Position
from rules.cards import ordered_deck
from rules.moves import DRAW
from rules.variants import VARIANTS
from tests.bot.render.looking import area

SIZES = [("pyramid", range(3, 11)), ("triangle", range(3, 9)), ("giza", (3, 4, 7))]
EVERY_LAYOUT = [replace(VARIANTS[key], rows=rows) for key, sizes in SIZES for rows in sizes]
every_layout = pytest.mark.parametrize("variant", EVERY_LAYOUT, ids=lambda each: f"{each.key}-{each.rows}")


def overlap(one, other):
    return all(one.edges[at] < other.edges[at + 2] and other.edges[at] < one.edges[at + 2] for at in (0, 1))


def test_the_picture_is_narrower_than_the_shape_at_which_discord_flickers():
    assert WIDTH / HEIGHT < 11 / 7


@every_layout
def test_every_card_is_in_the_picture_with_its_rank_clear_and_its_covers_on_it(variant):
    slots = layout_of(variant).slots
    for number, slot in enumerate(slots):
        assert 0 <= slot.box.left <= WIDTH - slot.box.width
        assert 0 <= slot.box.top <= (GROUND if number < variant.shape.scored else HEIGHT) - slot.box.height
        assert not any(overlap(slot.head, later.box) for later in slots[number + 1 :])
        assert all(overlap(slot.box, slots[cover].box) for cover in variant.shape.covers[number])


@every_layout
@pytest.mark.parametrize("stopped", [False, True])
def test_no_card_hides_the_longest_words(variant, stopped, picture, wordy):
    variant = replace(variant, covered_pairs=True)
    cards = ordered_deck(2)[: variant.shape.size + 9 * variant.has_stock]
    full = Position.lay_out(variant, cards)
    one_card = replace(full, pyramid=(cards[12],) + (None,) * (variant.shape.size - 1))
    english = picture(one_card, stopped=stopped, stars=0)
    with speaking(wordy):
        translated = picture(one_card, stopped=stopped, stars=0)
    assert english != translated
    for slot in layout_of(variant).slots:
        assert english.crop(slot.box.edges) == translated.crop(slot.box.edges)


@pytest.mark.parametrize("key", ["pyramid", "anubis"])
def test_long_labels_stay_off_the_piles_and_the_edges(key, deal, picture, wordy):
    position = deal(key)
    position = position.play_all([position.legal_moves()[-1]] * 12)
    english = picture(position)
    with speaking(wordy):
        translated = picture(position)
    edges = [(0, 0, 8, HEIGHT), (WIDTH - 8, 0, WIDTH, HEIGHT), (0, HEIGHT - 2, WIDTH, HEIGHT)]
    for box in edges + [area(position, place) for place in layout_of(position.variant).piles]:
        assert english.crop(box) == translated.crop(box)


def test_a_game_without_a_stock_shows_no_piles_and_a_hint_finds_none_to_mark(deal, picture):
    assert layout_of(VARIANTS["giza"]).piles == {}
    assert picture(deal("giza"), "nile", [DRAW]) == picture(deal("giza"))
