import pickle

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
        *(f"{label}: {CLEAN}" for label in ("Relaxed deal", "Today's puzzle #12", "**Расклад**", "At 12:30")),
        f"Pirámide: {CLEAN[:84]} Mazo de robo : {CLEAN[84:]} # note: hard",
        f"#1: my note\nMy cards:\n{CLEAN[:84]} #2: the rest\n{CLEAN[84:]}",
        f"# from Ann My deal: {CLEAN}",
        f"Pyramid: {CLEAN[:84]} Stock: {CLEAN[84:]}",
        f"**Pyramid**\n{CLEAN[:84]}\n**Stock**\n{CLEAN[84:]}",
        f"Deal #3: Row 1: {CLEAN[:3]} Row 2: {CLEAN[3:9]} 3. {CLEAN[9:18]} 10) {CLEAN[18:]}",
        f"# as dealt\n{CLEAN[:84]} # the Stock: next\n{CLEAN[84:]} # stuck at 6h 7s",
        f"# as dealt Pyramid: {CLEAN[:84]} # the rest {CLEAN[84:]} # good luck",
        f"{CLEAN} # stuck at 6h 7s",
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
        (CLEAN.replace("Td", "\x1bTd"), 'Cannot read "\ufffdtd"'),
        ("", "It has 0 cards"),
        ("x" * 4001, "at most 4,000 characters"),
    ],
)
def test_a_wrong_deck_names_the_cause(text, cause):
    with pytest.raises(DeckError) as error:
        parse_deck(text)
    assert cause in str(error.value)
    assert vars(pickle.loads(pickle.dumps(error.value))) == vars(error.value)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            CLEAN.replace("Td", "As"),
            {"count": 52, "expected": 52, "missing": ((10, "d"),), "extra": ((1, "s"),)},
        ),
        (f"1d {CLEAN} joker", {"words": ("1d", "joker")}),
        ("x" * 4001, {"length": 4001, "limit": 4000}),
    ],
)
def test_a_wrong_deck_carries_the_facts(text, facts):
    with pytest.raises(DeckError) as error:
        parse_deck(text)
    assert vars(error.value) == facts
