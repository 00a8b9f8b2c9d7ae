import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from bot.render import render_board
from bot.render.cache import drawings
from bot.render.layout import DISCARD_LEFT, GROUND, SIZE, STOCK, layout_of
from bot.render.png import recent_bands
from bot.render.themes import THEMES
from bot.render.twins import twin_marks
from rules import VARIANTS, Move, Position
from rules.cards import Card, ordered_deck, read_cards
from rules.moves import DRAW, DRAWN, REDEAL, Place

PHONE = 265
SKY_WORDS = 690, 0, SIZE[0], 186
DISCARD = DISCARD_LEFT, GROUND, *SIZE


def small_game(cards, key="pyramid", **rules):
    return Position.lay_out(replace(VARIANTS[key], key="small", rows=3, **rules), read_cards(cards))


def area(position, place):
    left, top, width, height = layout_of(position.variant).box(place)
    return left, top, left + width, top + height


def on_phone(image, box):
    """The part `box` of the picture as a phone shows it, in greyscale."""
    scale = PHONE / image.width
    small = image.convert("L").resize((PHONE, round(image.height * scale)), Image.Resampling.LANCZOS)
    return small.crop([round(edge * scale) for edge in box])


def plainly_different(one, other):
    """Whether a few pixels are at least a quarter of the way from black to white apart."""
    return sum(ImageChops.difference(one, other).histogram()[64:]) >= 6


@pytest.mark.parametrize("key", VARIANTS)
def test_a_game_keeps_one_size_and_every_move_changes_the_picture(key, deal, picture):
    position, before = deal(key, passes=2 if key in ("anubis", "apophis") else 1), None
    while True:
        now = render_board(position)
        assert now != before
        if position.outcome != "playing" or not position.stock:
            assert picture(position).size == SIZE
        if not position.legal_moves():
            break
        position, before = position.play(position.legal_moves()[0]), now


@pytest.mark.parametrize("rows", range(3, 11))
def test_every_pyramid_fits_with_its_cards_clear_of_the_words(rows, picture):
    variant = replace(VARIANTS["double-pyramid"], rows=rows)
    position = Position.lay_out(variant, ordered_deck(2))
    for box, _, _ in layout_of(variant).slots:
        assert 0 <= box.left <= SIZE[0] - box.width
        assert 0 <= box.top <= GROUND - box.height
    no_pyramid = replace(position, pyramid=(None,) * variant.pyramid_size)
    with_cards, without = (picture(each, stopped=True).crop(SKY_WORDS) for each in (position, no_pyramid))
    assert with_cards == without


@pytest.mark.parametrize("key", VARIANTS)
def test_no_hidden_card_changes_the_picture(key, deal):
    position = deal(key).play_all([DRAW] * 4)
    shown = len(position.stock) - position.face_down
    for seed in range(3):
        others = random.Random(seed).sample(ordered_deck(2), 104)
        swapped = replace(
            position,
            stock=position.stock[:shown] + tuple(others[: position.face_down]),
            wastes=tuple((*others[60 : 60 + len(pile[:-1])], *pile[-1:]) for pile in position.wastes),
        )
        assert swapped != position
        assert render_board(swapped, highlights=[DRAW]) == render_board(position, highlights=[DRAW])


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("place", ["p12", "p40"], ids=["covered", "exposed"])
@pytest.mark.parametrize("suit", "sh")
def test_any_two_ranks_differ_on_a_phone_in_greyscale(theme, place, suit, deal, picture):
    position, place = deal("double-pyramid"), Place.parse(place)
    looks = []
    for rank in range(1, 14):
        pyramid = [Card(2, "c")] * 45
        pyramid[place.number] = Card(rank, suit)
        looks.append(
            on_phone(picture(replace(position, pyramid=tuple(pyramid)), theme), area(position, place))
        )
    assert all(plainly_different(one, other) for one, other in combinations(looks, 2))


@pytest.mark.parametrize("theme", THEMES)
def test_an_exposed_card_is_brighter_than_a_covered_one(theme, deal, picture):
    position = deal("pyramid")
    image = picture(position, theme)
    exposed, covered = (on_phone(image, area(position, Place("p", number))) for number in (24, 4))
    assert ImageStat.Stat(exposed).median[0] > ImageStat.Stat(covered).median[0] + 50


def test_the_cards_just_taken_show_where_they_lay_and_on_the_discard_pile(picture):
    after = small_game("2c 3c 4c 6h 7s 5d 9c 9d").play(Move.parse("p3+p4"))
    shown, forgotten = picture(after), picture(replace(after, taken=()))
    for box in (area(after, Place("p", 3)), area(after, Place("p", 4)), DISCARD):
        assert plainly_different(on_phone(shown, box), on_phone(forgotten, box))


def test_a_handful_of_kings_that_left_by_themselves_is_counted(picture):
    after = small_game("Kc Kd Kh 6h 7s Ks 9c", "anubis").play(Move.parse("p3+p4"))
    after_fewer = replace(after, taken=after.taken[:-1])
    assert len(after.taken) == 5
    for box in (DISCARD, area(after, Place("p", 0))):
        assert plainly_different(on_phone(picture(after), box), on_phone(picture(after_fewer), box))


def test_the_redeal_sign_shows_only_while_a_redeal_remains(picture):
    def stock_when_empty(passes):
        position = small_game("2c 3c 4c 6h 7s 5d 9c", passes=passes).play(DRAW)
        left, top, right, bottom = area(position, STOCK)
        inside = picture(position).crop((left + 10, top + 10, right - 10, bottom - 10))
        return REDEAL in position.legal_moves(), len(inside.getcolors()) > 1

    assert stock_when_empty(passes=2) == (True, True)
    assert stock_when_empty(passes=1) == (False, False)


def test_the_pass_is_shown(deal, picture):
    first = deal("anubis")
    one, two = (on_phone(picture(each), SKY_WORDS) for each in (first, replace(first, pass_number=2)))
    assert plainly_different(one, two)


@pytest.mark.parametrize("theme", THEMES)
def test_won_lost_and_stopped_games_look_ended_and_keep_their_cards_readable(theme, picture):
    playing = small_game("Kc Kd Kh 6h 7s Ks")
    won = playing.play_all(map(Move.parse, ["p3+p4", "p5", "p1", "p2", "p0"]))
    lost = small_game("Kc Kd Kh 6h 6s 2s")
    images = [picture(each, theme) for each in (playing, won, lost)]
    for one, other in combinations(images, 2):
        assert plainly_different(on_phone(one, SKY_WORDS), on_phone(other, SKY_WORDS))

    stopped = picture(playing, theme, stopped=True)
    assert stopped.getpixel((5, 400)) == images[2].getpixel((5, 400)) != images[0].getpixel((5, 400))
    left, top, right, bottom = area(playing, Place("p", 3))
    card = left + 12, top + 12, right - 12, bottom - 12
    assert stopped.crop(card) == images[0].crop(card)
    assert picture(won, theme, stopped=True) == images[1]


@pytest.mark.parametrize("theme", THEMES)
def test_a_hint_a_mistake_and_both_differ_in_greyscale(theme, deal, picture):
    position, card = deal("pyramid"), [Place("p", 24)]
    left, top, right, bottom = area(position, card[0])
    looks = [
        on_phone(picture(position, theme, hint, mistakes=mistake), (left, top, right, bottom + 44))
        for hint in ([], card)
        for mistake in ([], card)
    ]
    assert all(plainly_different(one, other) for one, other in combinations(looks, 2))


def test_a_move_marks_its_cards_and_a_draw_marks_the_stock(deal, picture):
    position = deal("pyramid")
    by_places = render_board(position, highlights=iter([DRAWN, Place("p", 21)]))
    assert render_board(position, highlights=[Move.parse("p21+s")]) == by_places != render_board(position)
    for move in (DRAW, REDEAL):
        _, top, right, _ = ImageChops.difference(
            picture(position), picture(position, "nile", [move])
        ).getbbox()
        assert top > GROUND
        assert right < area(position, DRAWN)[0]


def test_identical_exposed_cards_are_lettered_in_place_order(picture):
    position = small_game("7s 3c 4c 6h 7s 6h 7s 2c", decks=2)
    places = [Place.parse(name) for name in ("p3", "p5", "p4", "s")]
    assert twin_marks(position) == dict(zip(places, "abab", strict=True))
    a, b = (on_phone(picture(position), area(position, place)) for place in places[:2])
    assert plainly_different(a, b)


def test_a_card_whose_twin_is_covered_has_no_letter():
    assert twin_marks(small_game("7s 3c 4c 6h 7s 6d 2c", decks=2)) == {}


@pytest.mark.parametrize("theme", THEMES)
def test_the_four_colour_deck_gives_each_suit_its_colour(theme, picture):
    position = small_game("2c 3d 4h 5c 5d 5h 5s")
    places = [Place("p", 3), Place("p", 4), Place("p", 5), DRAWN]

    def inks(four_colour):
        image = picture(position, theme, four_colour=four_colour)
        cards = (image.crop(area(position, place)) for place in places)
        # Inside the border, the commonest colour after the paper is the ink.
        return {sorted(ImageOps.crop(card, 12).getcolors())[-2][1] for card in cards}

    assert (len(inks(False)), len(inks(True))) == (2, 4)


@pytest.mark.parametrize("theme", THEMES)
def test_a_full_anubis_board_is_at_most_70_kb(theme, deal):
    for seed in range(4):
        drawn = deal("anubis", seed).play(DRAW)
        for position in (drawn, drawn.play(drawn.legal_moves()[0])):
            assert len(render_board(position, theme, four_colour=seed % 2 == 1)) <= 70_000


def test_threads_that_start_cold_draw_the_same_bytes(deal):
    boards = [deal("anubis", seed) for seed in range(4)] * 2
    expected = list(map(render_board, boards))
    drawings.clear()
    recent_bands.clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(render_board, boards)) == expected


def test_drawing_leaves_numpy_unloaded():
    script = (
        "import sys, rules, bot.render.calendar, bot.render.replay;"
        "start = rules.Position.deal(rules.VARIANTS['pyramid'], rules.cards.ordered_deck(1));"
        "bot.render.render_board(start);"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
