import gettext
from io import BytesIO

import pytest
from PIL import Image

from bot.language import catalogues
from bot.render import render_board
from rules import Position
from rules.shuffle import shuffled_deck
from rules.variants import VARIANTS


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


class Wordy(gettext.NullTranslations):
    """Says everything at twice the length, in Cyrillic too."""

    def gettext(self, message):
        return f"{message} {'щ' * len(message)}"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.fixture
def wordy(monkeypatch):
    """The code of a language that is wordier than any real one."""
    real = catalogues._catalogue
    monkeypatch.setattr(catalogues, "_catalogue", lambda code: Wordy() if code == "uk" else real(code))
    return "uk"
