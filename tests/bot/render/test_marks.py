"""Nothing that is painted on the cards or beside them hides a rank."""

import random
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.render.board import cards, picture
from bot.render.paint.sprites import drawings
from bot.render.paint.themes import DEFAULT_THEME
from rules import Position
from rules.cards import Card
from rules.moves import Place
from rules.shuffle import shuffled_deck
from rules.variants import VARIANTS

DYE = 254
"""A palette entry that no colour uses."""
LAYOUTS = [
    replace(VARIANTS[key], rows=rows, covered_pairs=True)
    for key, sizes in {
        "pyramid": (3, 4, 5, 6, 7, 8),
        "apophis": (7,),
        "king-tut": (7,),
        "anubis": (3, 9, 10),
        "double-pyramid": (9, 10),
        "triangle": (3, 5, 6, 7, 8),
        "giza": (3, 7),
    }.items()
    for rows in sizes
]


@pytest.fixture
def ranks_in_sight(monkeypatch):
    """Draws every rank as a block of dye, and returns the mask of the dye that still shows on a board."""
    real = cards.rank

    def dyed(*arguments):
        sprite = real(*arguments)
        return sprite._replace(pixels=Image.new("L", sprite.pixels.size, DYE))

    def look(position, *, bare=False, **options):
        with monkeypatch.context() as without:
            if bare:
                without.setattr(picture, "twin_marks", lambda _: {})
                for painter in ("paint_heading", "paint_discard"):
                    without.setattr(picture, painter, lambda *_: None)
                without.setattr(cards, "paint_trace", lambda *_: None)
            image = picture.compose(position, DEFAULT_THEME, **options).image
        return image.point([255 * (entry == DYE) for entry in range(256)])

    monkeypatch.setattr(cards, "rank", dyed)
    drawings.clear()
    yield look
    drawings.clear()


def crowded_game(variant, chance):
    """Play a deck of the widest and deepest ranks and their partners, so twins and pairs abound."""
    size = min(52 * variant.decks, variant.shape.size + 40 * variant.has_stock)
    deck = [Card(chance.choice((10, 10, 3, 12, 12, 1)), chance.choice("sh")) for _ in range(size)]
    if chance.random() < 0.3:
        deck = shuffled_deck(chance.randbytes(4), variant.decks)[:size]
    game = [Position.lay_out(variant, tuple(deck))]
    while moves := game[-1].legal_moves():
        game.append(game[-1].play(chance.choice(moves) if chance.random() < 0.6 else moves[-1]))
    return game


@pytest.mark.parametrize("variant", LAYOUTS, ids=lambda each: f"{each.key}-{each.rows}")
def test_no_mark_covers_a_rank(variant, ranks_in_sight):
    chance = random.Random(f"{variant.key} {variant.rows}")
    for _ in range(12):
        game = crowded_game(variant, chance)
        at = chance.randrange(len(game))
        position, moves = game[at], game[at].legal_moves()
        ending = {"stopped": chance.random() < 0.2, "stars": 0}
        went_by = [each for step in game[max(at - 6, 0) : at + 1] for each in step.taken]
        bare = ranks_in_sight(position, bare=True, links=False, **ending)
        assert bare.getbbox() or not position.exposed
        # The ranks of the cards just taken, in their outlines and on the plaque, must stay in sight too.
        unmarked = ranks_in_sight(position, links=False, went_by=went_by, **ending)
        ranks = ImageChops.lighter(bare, unmarked)
        everything = [*moves, *position.exposed]
        for hints, mistakes in ((everything, ()), ((), everything), (everything, moves[::2]), ((), ())):
            marked = ranks_in_sight(position, highlights=hints, mistakes=mistakes, went_by=went_by, **ending)
            assert ImageChops.subtract(ranks, marked).getbbox() is None
        named = [*position.exposed, *(Place("p", at) for at, card in enumerate(position.pyramid) if card)]
        marked = ranks_in_sight(position, named=named, went_by=went_by, **ending)
        assert ImageChops.subtract(ranks, marked).getbbox() is None


def test_a_named_card_is_marked_unless_it_is_part_of_a_marked_move():
    position = Position.deal(VARIANTS["pyramid"], shuffled_deck(b"named", 1))
    top, free = Place("p", 0), Place("p", 27)

    def look(**marks):
        return picture.render_board(position, **marks)

    assert len({look(), look(named=[top]), look(named=[free]), look(highlights=[free])}) == 4
    assert look(highlights=[free], named=[free]) == look(highlights=[free])
