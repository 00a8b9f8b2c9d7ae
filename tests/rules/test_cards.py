import pytest

from rules.cards import DeckError, parse_deck, write_cards
from rules.shuffle import shuffled_deck

DECK = shuffled_deck(b"typed", 1)
CLEAN = write_cards(DECK)
LABELS = [card.label for card in DECK]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace("T", "10").replace(" ", ", "),
        CLEAN.replace(" ", ""),
        CLEAN.replace(" ", "\u00a0"),
        "\ufeff" + CLEAN.replace(" ", "\r\n"),
        str(CLEAN.split()),
        " ".join(LABELS),
        "\ufe0f ".join(LABELS),
        "\ufe0e;".join(LABELS),
        "  ".join(f"{label[:-1]} {label[-1]}" for label in LABELS),
        "\n".join(" ".join(LABELS[row * (row + 1) // 2 :][: row + 1]).center(40) for row in range(10)),
    ],
)
def test_a_deck_is_read_as_people_type_it(text):
    assert parse_deck(text) == DECK


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("Td", ""), "It has 51 cards, not 52. Missing: 10♦."),
        (CLEAN.replace("Td", "As"), "Missing: 10♦. Extra: A♠."),
        (CLEAN.replace("Td", "1d"), 'Cannot read "1d"'),
        (CLEAN + " " + CLEAN.replace("Kc", ""), "It has 103 cards, not 104. Missing: K♣."),
        ("", "It has 0 cards"),
        ("x" * 4001, "at most 4,000 characters"),
    ],
)
def test_a_wrong_deck_names_the_cause(text, cause):
    with pytest.raises(DeckError) as error:
        parse_deck(text)
    assert cause in str(error.value)
