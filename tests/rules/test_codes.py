"""The cards pinned here are promised for good: never change an expected value."""

import pickle
from itertools import product

import pytest

from rules.cards import ordered_deck, write_cards
from rules.codes import (
    CodeError,
    DealCode,
    MistypedCodeError,
    UnknownPrefixError,
    find_codes,
    looks_like_code,
)
from rules.shuffle import shuffled_deck
from rules.variants import ANUBIS, PYRAMID, VARIANTS

PYRAMID_CARDS = (
    "5s As 6h 9d Jd 3c 6d 2d 7d 6c 5d Jh 6s Qc 4s 3d Kd 4h Qs Ah Kh 9c 3h Kc 2h Ks "
    "Td 9s 4d Ad Js 9h 3s 5c 7h Qh 8h 8c 5h 8d Jc 2c 8s 7c 4c 7s Ac Qd Tc Ts Th 2s"
)
ANUBIS_CARDS = (
    "Jd Th 4d Kd Ad 8s Ks 5c 7d 6c 5d Jh 6s Qc 8d 3d Kd 4h Qs Ah Kh 9c 3h 2d Qd 7h "
    "2h 9s 3h Ad 3s 9h 3s 5c 7d Qh Td 9s As 8d 6c 2c 8s 7c 4c 6d Ac 2c Tc Ts Jc 2s "
    "4s 7s 7c Ks 5s Qh 9d Ah 5s 6d Th 6s 8c Jd Kc 9h 6h 9d 7s Ts 8c 7h Qc 9c 3d 5d "
    "4s Kh 4d As 2d 2s 4c 3c 2h Js Jc Jh Td 5h 6h Js 8h 5h Ac Qd 8h Kc 3c 4h Tc Qs"
)


def test_the_shuffle_is_pinned():
    assert write_cards(shuffled_deck(b"pinned", 1)) == (
        "5s Qs 7h 4h 4d 3s 5d 4c 8d 9c 2s 6c Th Ah Td 8s 8c Qc 7d 2c Js Ts Kd 7s 9s 6d "
        "As Qh 5h Jh 5c 6h 2d Qd Jd Kc 4s 3c 8h Tc Ac 2h Kh Ks 9h 3d 7c 9d Jc 6s 3h Ad"
    )


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("PYR-MG6J9ZJW", PYRAMID_CARDS),
        ("REL-MG6J9ZJW-R6P2", PYRAMID_CARDS),
        ("PYR-33G7SV6Y7TPEGPQDBKZ8FPNFY2A1DPZ33D6BAPDEHSXCG0H", PYRAMID_CARDS),
        ("ANU-MG6J9ZJW", ANUBIS_CARDS),
        ("GIZ-MG6J9ZJW-CP", PYRAMID_CARDS),
        ("TUT-MG6J9ZJW-R6", PYRAMID_CARDS),
        ("TRI-MG6J9ZJW-R7P1-CP", PYRAMID_CARDS),
    ],
)
def test_codes_keep_their_cards(code, cards):
    assert write_cards(DealCode.parse(code).deck) == cards
    assert str(DealCode.parse(code)) == code


@pytest.mark.parametrize("variant", [*VARIANTS.values(), ANUBIS.with_house_rules(rows=10, passes=1)])
def test_any_deck_has_a_code(variant):
    for deck in (shuffled_deck(b"any", variant.decks), ordered_deck(variant.decks)[::-1]):
        code = DealCode.parse(str(DealCode.of_deck(variant, deck)))
        assert (code.variant, code.deck) == (variant, deck)


def test_a_code_is_read_as_people_type_it():
    code = DealCode.of_seed(PYRAMID, 1)
    assert (
        DealCode.parse(f" `{str(code).lower().replace('0', 'o').replace('1', 'l').replace('-', ' ')}` ")
        == code
    )


@pytest.mark.parametrize("text", ["PYR-MG6J9ZJ", "PYR-MG6J9ZJWW", "PYR-MG6K9ZJW", "XYZ-MG6J9ZJW", ""])
def test_a_mistyped_code_is_refused_rather_than_dealt(text):
    with pytest.raises(CodeError):
        DealCode.parse(text)


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_a_code_carries_every_house_rule(game):
    choices = game.house_rule_choices
    for values in product(*choices.values()):
        code = DealCode.of_seed(game.with_house_rules(**dict(zip(choices, values, strict=True))), 7)
        assert DealCode.parse(str(code)) == DealCode.parse(str(code).replace("-", "").lower()) == code
        assert find_codes(f"Beat this: `{code}`, if you can") == [str(code)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("XYZ-MG6J9ZJW", UnknownPrefixError),
        ("PYR-MG6J9ZJW-R6", MistypedCodeError),
        ("PYR-MG6J9ZJWC", MistypedCodeError),
    ],
)
def test_a_refusal_says_which_kind_even_from_another_process(text, kind):
    with pytest.raises(kind) as error:
        DealCode.parse(text)
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


def test_codes_are_found_among_words():
    text = "Par Pyramid: par-mg6j9zjw R6P2 in 30, then ANU-2026-03-14."
    assert find_codes(text) == ["par-mg6j9zjw R6P2", "ANU-2026-03-14"]


@pytest.mark.parametrize("text", ["PYR-MG6", " `pyr mg6j9zjw`", "XYZ-MG6J9ZJW", "Deal: GIZMG6J9ZJW"])
def test_a_mistyped_code_still_looks_like_one(text):
    assert looks_like_code(text)


@pytest.mark.parametrize("label", ["", "Pyramid:", "Pyramid", "Par Pyramid:", "Triangle:", "Anubis", "Giza"])
def test_a_labelled_deck_does_not_look_like_a_code(label):
    assert not looks_like_code(f"{label} {PYRAMID_CARDS}")
