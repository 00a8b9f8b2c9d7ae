from datetime import date
from pathlib import Path

import pytest

from bot.chat.core.refusals import WordedError
from bot.chat.typed.deals import read_deal
from bot.ops.deal_file import read_entries
from rules import parse_deck
from rules.cards import WrongCardsError
from rules.codes import DealCode
from tests.support.decks import OPENING

CODE = "PYR-MG6J9ZJW"


@pytest.mark.parametrize(
    "typed",
    [
        f"-# Deal `{CODE}` · alice",
        f"{CODE} # easier than PYR-0M3Q500Z",
        "PYRMG6J9ZJW # mine",
        f"{CODE} {CODE.lower()}",
    ],
)
def test_a_code_is_read_among_notes(typed):
    assert read_deal(typed) == DealCode.parse(CODE)


def test_a_code_in_a_decks_comment_does_not_replace_the_deck():
    assert read_deal(f"{OPENING} # harder than {CODE}") == parse_deck(OPENING)


def test_a_dailys_name_is_read_from_its_line():
    assert read_deal("-# Deal `ANU-2026-03-14`") == ("anubis", date(2026, 3, 14))


def test_two_codes_are_both_named():
    with pytest.raises(WordedError, match=f"{CODE} or PYR-0M3Q500Z"):
        read_deal(f"{CODE} PYR-0M3Q500Z")


@pytest.mark.parametrize(
    "label",
    ["Relaxed deal:", "Party game:", "Mein Blatt:", "as dealt:", "Deck as dealt:", "As cartas:", "Ad hoc:"],
)
def test_a_deck_or_a_code_is_read_after_any_label(label):
    assert read_deal(f"{label} {OPENING}") == parse_deck(OPENING)
    assert read_deal(f"{label} {CODE}") == DealCode.parse(CODE)
    with pytest.raises(WrongCardsError, match="51 cards"):
        read_deal(f"{label} {OPENING[3:]}")
    Path("deals.txt").write_text(f"{label} {OPENING}\n{label} {CODE}")
    deck, code = read_entries("deals.txt", 52)
    assert (deck.cards, code.code.upper()) == (parse_deck(OPENING), CODE)


def test_a_code_typed_with_a_colon_is_no_label():
    typed = CODE.replace("-", ": ")
    Path("deals.txt").write_text(typed)
    (entry,) = read_entries("deals.txt", 52)
    assert read_deal(typed) == DealCode.parse(entry.code) == DealCode.parse(CODE)


@pytest.mark.parametrize(
    "start", ["As Row 2:", "Pyramid As Row 2:", "Reihe 1: As Reihe 2:", "Row 1: As then as dealt:"]
)
def test_an_ace_that_is_a_row_of_its_own_is_no_part_of_the_next_label(start):
    rest = OPENING.replace("As", "")
    assert read_deal(f"{start} {rest}") == parse_deck(f"As {rest}")


def test_aces_in_a_row_are_cards_before_any_label():
    rest = OPENING.replace("As", "").replace("Ad", "")
    assert read_deal(f"As Ad Talon: {rest}") == parse_deck(f"As Ad {rest}")
