import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from bot.render import render_board
from bot.render.board.cards import twin_marks
from bot.render.paint.canvas import words
from bot.render.paint.layout import GROUND, SIZE, STOCK
from bot.render.paint.sprites import drawings, forget_drawings, texts
from bot.render.paint.themes import THEMES
from rules import Move
from rules.cards import Card
from rules.moves import DRAW, DRAWN, REDEAL, Place
from rules.variants import VARIANTS
from tests.bot.render.looking import SKY_WORDS, area, on_phone, plainly_different, small_game


@pytest.mark.sampled(4)
@pytest.mark.parametrize("key", VARIANTS)
def test_a_game_keeps_one_size_and_every_move_changes_the_picture(key, deal):
    position, before = deal(key), None
    while True:
        now = render_board(position)
        assert now != before
        assert Image.open(BytesIO(now)).size == SIZE
        if not position.legal_moves():
            break
        position, before = position.play(position.legal_moves()[0]), now


@pytest.mark.sampled(5)
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("key", "place"),
    [
        ("double-pyramid", "p12"),
        ("double-pyramid", "p40"),
        ("giza", "p30"),
        ("giza", "p47"),
        ("triangle", "p0"),
    ],
)
@pytest.mark.parametrize("suit", "sh")
def test_any_two_ranks_differ_on_a_phone_in_greyscale(theme, key, place, suit, deal, picture):
    position, place = deal(key), Place.parse(place)
    looks = []
    for rank in range(1, 14):
        pyramid = [Card(2, "c")] * len(position.pyramid)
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


def test_the_redeal_sign_shows_only_while_a_redeal_remains(picture):
    def stock_when_empty(passes):
        position = small_game("2c 3c 4c 6h 7s 5d 9c", passes=passes).play(DRAW)
        left, top, right, bottom = area(position, STOCK)
        inside = picture(position).crop((left + 10, top + 10, right - 10, bottom - 10))
        return REDEAL in position.legal_moves(), len(inside.getcolors()) > 1

    assert stock_when_empty(passes=2) == (True, True)
    assert stock_when_empty(passes=1) == (False, False)


def test_the_redeals_left_are_shown(deal, picture):
    first = deal("anubis")
    one, two = (on_phone(picture(each), SKY_WORDS) for each in (first, replace(first, pass_number=2)))
    assert plainly_different(one, two)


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
        drawn = deal("anubis", seed).play_all([DRAW] * 7)
        for position in (drawn, drawn.play(drawn.legal_moves()[0])):
            hint, mistake = position.legal_moves()[:1], position.legal_moves()[-1:]
            png = render_board(position, theme, hint, mistakes=mistake, four_colour=seed % 2 == 1)
            assert len(png) <= 70_000


def test_even_a_board_crowded_with_marks_and_traces_is_at_most_70_kb(deal):
    for seed in range(30):
        position, gone = deal("anubis", seed).play_all([DRAW] * 7), ()
        for _ in range(3):
            position = position.play(position.legal_moves()[0])
            gone += position.taken
        moves = position.legal_moves()
        assert len(render_board(position, "nile", moves[:1], mistakes=moves[-1:], went_by=gone)) <= 70_000


def test_threads_that_start_cold_draw_the_same_bytes(deal):
    boards = [deal("anubis", seed) for seed in range(4)] * 2
    expected = list(map(render_board, boards))
    forget_drawings()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(render_board, boards)) == expected


def test_drawing_leaves_numpy_unloaded():
    script = (
        "import sys, rules, bot.render.races.track, bot.render.board.replay, bot.render.people.stats;"
        "start = rules.Position.deal(rules.VARIANTS['pyramid'], rules.cards.ordered_deck(1));"
        "bot.render.render_board(start);"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("key", "cards", "covered"),
    [
        ("pyramid", "2c 6c 4c Kh 7s 5d 9c", "p1"),
        ("triangle", "2c 3c 4c 6h 2s 7d 9c", "p3"),
        ("giza", "2c 2d 2h 3c 3d 3h 4c 4d 4h 4s 6c 5c 5d 5h 7c Ac Ad Ah", "p10"),
    ],
)
def test_a_covered_pair_is_marked_unless_the_player_is_to_find_it(theme, key, cards, covered, picture):
    position = small_game(cards, key, covered_pairs=True)
    position = position.play(Move.parse("p3")) if key == "pyramid" else position
    box = area(position, Place.parse(covered))
    without_the_rule = replace(position, variant=replace(position.variant, covered_pairs=False))
    plain = on_phone(picture(without_the_rule, theme), box)
    assert plainly_different(on_phone(picture(position, theme), box), plain)
    assert on_phone(picture(position, theme, links=False), box) == plain


def test_a_hint_on_a_covered_card_leaves_the_rank_of_its_cover_in_sight(picture):
    position = small_game("2c 3c 4c 6h 2s 7d 9c", "triangle", covered_pairs=True)
    left, top, right, bottom = area(position, Place("p", 5))
    face = left + 12, top + 12, right - 12, bottom - 12
    assert picture(position, "nile", [Place("p", 3)]).crop(face) == picture(position).crop(face)


def test_the_sprites_of_every_game_and_theme_fit_their_cache_together(deal):
    forget_drawings()
    for key in VARIANTS:
        for seed, theme in enumerate(THEMES):
            position = deal(key, seed)
            for _ in range(12):
                render_board(position, theme, four_colour=seed == 1)
                position = position.play_all(position.legal_moves()[:1])
    assert 0 < drawings.currsize < drawings.maxsize * 0.6  # Puzzles need the rest.


def test_any_number_of_names_pushes_no_card_out_of_the_cache(deal):
    render_board(deal("anubis", 0))
    cards = set(drawings)
    names = (words(f"Player number {number}", 44, 900, "text", "panel") for number in range(200))
    written = sum(len(name.pixels.tobytes()) for name in names)
    assert written > texts.maxsize >= texts.currsize
    assert set(drawings) == cards
