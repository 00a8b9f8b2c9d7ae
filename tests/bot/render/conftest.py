from io import BytesIO

import pytest
from PIL import Image

from bot.render import render_board
from rules import VARIANTS, Position
from rules.shuffle import shuffled_deck


@pytest.fixture
def deal():
    def deal(key, seed=0, **house_rules):
        variant = VARIANTS[key].with_house_rules(**house_rules)
        return Position.deal(variant, shuffled_deck(f"picture {seed}".encode(), variant.decks))

    return deal


@pytest.fixture
def picture():
    """Renders a board and decodes it, as Discord does."""
    return lambda *args, **options: Image.open(BytesIO(render_board(*args, **options))).convert("RGB")
