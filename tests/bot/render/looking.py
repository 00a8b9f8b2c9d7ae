"""Looking at a picture as a player does."""

from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from bot.render.paint.layout import GROUND, SIZE, layout_of
from rules import Position
from rules.cards import read_cards
from rules.variants import VARIANTS

PHONE = 265
SKY_WORDS = 690, 0, SIZE[0], 186
DISCARD = 0, GROUND - 8, SIZE[0], GROUND + 50


def small_game(cards, key="pyramid", **rules):
    return Position.lay_out(replace(VARIANTS[key], key="small", rows=3, **rules), read_cards(cards))


def first_moves(position):
    """A whole game of always taking the first move on offer."""
    moves = []
    while legal := position.legal_moves():
        moves.append(legal[0])
        position = position.play(legal[0])
    return tuple(moves)


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def area(position, place):
    return layout_of(position.variant).box(place).edges


def on_phone(image, box=None):
    """The part `box` of the picture as a phone shows it, in greyscale."""
    scale = PHONE / image.width
    small = image.convert("L").resize((PHONE, round(image.height * scale)), Image.Resampling.LANCZOS)
    return small.crop([round(edge * scale) for edge in box]) if box else small


def plainly_different(one, other):
    """Whether a few pixels are at least a quarter of the way from black to white apart."""
    return sum(ImageChops.difference(one, other).histogram()[64:]) >= 6


def all_differ(looks):
    return all(plainly_different(one, other) for at, one in enumerate(looks) for other in looks[:at])
