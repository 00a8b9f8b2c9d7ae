"""What the strip tells a player who takes no notes, and what it must not."""

import random
from dataclasses import replace

import pytest

from bot.render import render_board
from bot.render.paint.layout import HEIGHT, TALLY_TOP, WIDTH
from bot.render.paint.themes import THEMES
from rules import Move
from rules.cards import Card
from rules.moves import DRAW, Place
from rules.variants import VARIANTS
from tests.bot.render.looking import DISCARD, all_differ, area, on_phone, plainly_different, small_game

TALLY = 0, TALLY_TOP + 4, WIDTH, HEIGHT


@pytest.mark.parametrize("key", [key for key, variant in VARIANTS.items() if variant.has_stock])
def test_the_order_and_suits_of_hidden_cards_never_change_the_picture(key, deal):
    position = deal(key).play_all([DRAW] * 4)
    shown = len(position.stock) - position.face_down
    for chance in map(random.Random, range(3)):
        hidden = [Card(card.rank, chance.choice("cdhs")) for card in position.stock[shown:]]
        chance.shuffle(hidden)
        swapped = replace(position, stock=position.stock[:shown] + tuple(hidden))
        assert swapped != position
        assert render_board(swapped, highlights=[DRAW]) == render_board(position, highlights=[DRAW])


@pytest.mark.parametrize("theme", THEMES)
def test_none_to_eight_face_down_cards_of_a_rank_all_differ_on_a_phone(theme, deal, picture):
    stocks = ((Card(2, "c"), *[Card(9, "h")] * count) for count in range(9))
    assert all_differ([on_phone(picture(replace(deal("anubis"), stock=s), theme), TALLY) for s in stocks])


def test_the_drawn_card_is_not_counted_as_face_down(deal, picture):
    position = deal("pyramid")
    one, other = (replace(position, stock=(Card(rank, "c"), *position.stock[1:])) for rank in (3, 4))
    assert picture(one).crop(TALLY) == picture(other).crop(TALLY)


def test_a_lesson_has_no_tally_and_any_board_can_go_without(deal, picture):
    lesson = picture(small_game("2c 3c 4c 6h 7s 5d 9c 9d"))
    boards = lesson, picture(deal("pyramid"), tally=False), picture(deal("pyramid"))
    assert [len(board.crop((0, 910, WIDTH, HEIGHT)).getcolors()) > 1 for board in boards] == [0, 0, 1]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("key", "waste", "depth"), [("anubis", 0, 1), ("anubis", 2, 4), ("pyramid", 0, 8)])
def test_any_two_ranks_under_a_wastes_top_differ_on_a_phone(theme, key, waste, depth, deal, picture):
    position, looks = deal(key).play_all([DRAW] * 10), []
    for rank in range(1, 14):
        wastes = list(map(list, position.wastes))
        wastes[waste][-1 - depth] = Card(rank, "h")
        looks.append(on_phone(picture(replace(position, wastes=tuple(map(tuple, wastes))), theme)))
    assert all_differ(looks)


def test_the_cards_just_taken_show_where_they_lay_and_on_the_discard_pile(picture):
    after = small_game("2c 3c 4c 6h 7s 5d 9c 9d").play(Move.parse("p3+p4"))
    shown, forgotten = picture(after), picture(replace(after, taken=()))
    for box in (area(after, Place("p", 3)), area(after, Place("p", 4)), DISCARD):
        assert plainly_different(on_phone(shown, box), on_phone(forgotten, box))


def test_all_that_went_by_since_the_last_tap_shows_even_after_a_draw(picture):
    first = small_game("2c 3c 4c 6h 7s 5d 8c 9d Ad").play(Move.parse("p3+p4"))
    second = first.play(Move.parse("p5+s"))
    last = second.play(DRAW)
    shown, bare = picture(last, went_by=first.taken + second.taken), picture(last)
    for box in (*(area(last, Place("p", number)) for number in (3, 4, 5)), DISCARD):
        assert plainly_different(on_phone(shown, box), on_phone(bare, box))


def test_more_cards_than_fit_on_the_discard_pile_are_counted(deal, picture):
    position = deal("anubis")
    gone = [(Place("w", 0), Card(13, "s"))]
    looks = [picture(position, went_by=gone * count) for count in (3, 5, 8, 9, 30)]
    assert all_differ([on_phone(look, DISCARD) for look in looks])
    assert looks[-1].crop((0, DISCARD[1], 8, DISCARD[3])) == looks[0].crop((0, DISCARD[1], 8, DISCARD[3]))
