"""A puzzle can be solved from its picture alone."""

import random

import pytest
from PIL import Image, ImageChops

from bot.language import languages, speaking
from bot.render import render_board
from bot.render.board import cards, face_up
from bot.render.board.face_up_layout import spread_of
from bot.render.paint.canvas import Canvas
from bot.render.paint.layout import SIZE, STOCK
from bot.render.paint.sprites import drawings
from bot.render.paint.themes import DEFAULT_THEME, THEMES
from rules.moves import DRAW, DRAWN, Place
from tests.bot.render.looking import all_differ, first_moves, on_phone, opened
from tests.support.endings import GAMES, ending, endings

DYE = 254
"""A palette entry that no colour uses."""
TEN = "Ts Qh 3d Th As Qd 3c Ah Td Qs"
FULLEST = [
    ending("pyramid", f"{TEN} 2c 4c", TEN, ["Tc Qc 5d 6d"]),
    ending("pyramid", f"{TEN} 2c 4c", "Tc Qc 5d 6d 7d 8d", [TEN[:23]]),
    ending("anubis", f"{TEN} 2c 4c", TEN, ["Tc Qc 5d 6d"]),
    ending("anubis", f"{TEN} 2c 4c", "Tc Qc 5d 6d 7d 8d", [TEN[:23]]),
    ending("anubis", f"{TEN} 2c 4c", "", [TEN[:23], "Tc Qc 5d 6d 7d 8d"]),
]


def played(start, chance=None):
    """Return the positions of a game that draws whenever it can, or else moves at random."""
    game = [start]
    while moves := game[-1].legal_moves():
        game.append(game[-1].play(chance.choice(moves) if chance else moves[-1]))
    return game


def games():
    chance = random.Random(1)
    real = [game for key in GAMES for game in chance.sample(endings(key), 15)]
    return real + [played(game[0], chance) for game in real] + [played(start) for start in FULLEST]


def picture(position, start=None, theme=DEFAULT_THEME, *highlights, **options):
    frame = face_up.compose_face_up(position, start or position, theme, highlights, **options)
    return opened(frame.png())


@pytest.fixture
def ranks(monkeypatch):
    """Draws every rank as a block of dye, and returns the boxes of those that are wholly in sight."""
    real_rank, real_paste, pasted = cards.rank, Canvas.paste, []

    def dyed(*arguments):
        sprite = real_rank(*arguments)
        return sprite._replace(pixels=Image.new("L", sprite.pixels.size, DYE))

    def paste(canvas, sprite, left, top):
        real_paste(canvas, sprite, left, top)
        if sprite.pixels.getpixel((0, 0)) == DYE:
            x, y = left + sprite.offset[0], top + sprite.offset[1]
            pasted.append((x, y, x + sprite.pixels.width, y + sprite.pixels.height))

    def look(position, start, *highlights, **marks):
        pasted.clear()
        image = face_up.compose_face_up(position, start, DEFAULT_THEME, highlights, **marks).image
        assert image.size == SIZE
        return [box for box in pasted if image.crop(box).getextrema() == (DYE, DYE)]

    monkeypatch.setattr(cards, "rank", dyed)
    monkeypatch.setattr(Canvas, "paste", paste)
    yield look
    drawings.clear()


def test_every_rank_is_in_sight_and_large_enough_whatever_is_marked(ranks):
    for game in games():
        for position in game:
            moves = position.legal_moves()
            everything = [*position.exposed, *(Place("p", at) for at in range(len(position.pyramid)))]
            for seen in (
                ranks(position, game[0], *moves, *position.exposed, mistakes=moves[::2]),
                ranks(position, game[0], named=everything),
            ):
                assert len(seen) == position.cards_left
                # About 10 px on a phone.
                assert all(bottom - top >= 32 for _left, top, _right, bottom in seen)


def places(position, start):
    """Return where each card lies, by its pile and its place from that pile's bottom."""
    spread = spread_of(start)
    found = {("p", at): spread.slots[at].box for at, card in enumerate(position.pyramid) if card}
    for lane, pile in enumerate(position.wastes):
        found |= {(lane, at): spread.lanes.waste(lane, at) for at in range(len(pile))}
    if position.stock:
        stock = reversed(spread.lanes.stock(position))
        found |= {("stock", at): box for at, (box, _card) in enumerate(stock)}
    return found


def test_no_card_moves_unless_it_is_dealt_and_no_waste_reaches_the_arrows():
    for game in games():
        known = {}
        for position in game:
            for card, box in places(position, game[0]).items():
                assert known.setdefault(card, box) == box
            piles = spread_of(game[0]).layout(position).piles
            if STOCK in piles:
                assert all(box.edges[2] <= piles[STOCK].left for at, box in piles.items() if at.zone == "w")


def test_fewer_cards_are_drawn_larger():
    small, large = ending("pyramid", "5s 8h 2d", "Jc"), FULLEST[0]
    assert spread_of(small).slots[0].box.width > spread_of(large).slots[0].box.width > 134


def test_a_stock_card_lies_in_the_lane_of_the_waste_that_it_lands_on():
    start = ending("anubis", "5s", "As 2s 3s 4s 6s 7s 8s 9s")
    lanes, dealt = spread_of(start).lanes, start.play_all([DRAW] * 3)
    for lane, pile in enumerate(dealt.wastes):
        row = sorted((box, card) for box, card in lanes.stock(start) if box.top == lanes.waste(lane, 0).top)
        assert tuple(card for _box, card in row) == pile


@pytest.mark.parametrize("theme", THEMES)
def test_a_right_and_a_wrong_draw_differ_without_colour(theme):
    start = ending("anubis", "5s", "2c 3c", ["8d"])
    looks = picture(start, None, theme), picture(start, None, theme, DRAW)
    assert all_differ([on_phone(each) for each in (*looks, picture(start, None, theme, mistakes=[DRAW]))])


def test_marking_a_draw_does_not_mark_the_drawn_card():
    start = ending("pyramid", "5s", "8c 3c")
    changed = ImageChops.difference(picture(start), picture(start, None, DEFAULT_THEME, DRAW))
    assert changed.getbbox()
    assert not changed.crop(spread_of(start).layout(start).box(DRAWN).edges).getbbox()


def test_a_win_has_the_light_of_a_won_board():
    start = ending("pyramid", "5s", "8c")
    won, sky = start.play_all(first_moves(start)), (300, 0, 680, 400)
    assert picture(won, start).crop(sky) == opened(render_board(won)).crop(sky)


@pytest.mark.parametrize("language", languages())
def test_no_label_runs_into_another_or_off_the_picture(language, monkeypatch):
    written, real_words, real_paste, spans = [], face_up.words, Canvas.paste, []

    def words(*arguments):
        written.append(real_words(*arguments))
        return written[-1]

    def paste(canvas, sprite, left, top):
        real_paste(canvas, sprite, left, top)
        if written and sprite is written[-1]:
            spans.append((left, left + sprite.pixels.width))
            assert sprite.pixels.height >= 16

    monkeypatch.setattr(face_up, "words", words)
    monkeypatch.setattr(Canvas, "paste", paste)
    with speaking(language):
        for game in games():
            for position in game:
                spans.clear()
                face_up.compose_face_up(position, game[0], DEFAULT_THEME)
                edges = [0, *(edge for span in sorted(spans) for edge in span), SIZE[0]]
                assert edges == sorted(edges)
    assert written
