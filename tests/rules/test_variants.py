import pickle
from dataclasses import replace
from itertools import product

import pytest

from rules.variants import ANUBIS, GIZA, KING_TUT, PYRAMID, VARIANTS, HouseRuleError, Variant


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_a_key_and_its_house_rules_are_the_whole_rule_set(game):
    assert game.house_rules == {}
    choices = game.house_rule_choices
    for values in product(*choices.values()):
        variant = game.with_house_rules(**dict(zip(choices, values, strict=True)))
        assert game.with_house_rules(**variant.house_rules) == variant


def test_no_difference_from_the_standard_game_is_dropped():
    assert replace(PYRAMID, draw_count=2, rows=6).house_rules == {"rows": 6, "draw_count": 2}


def test_a_game_of_its_own_has_no_house_rules():
    assert Variant("lesson", "First game", rows=4).house_rules == {}


@pytest.mark.parametrize(
    ("game", "rule", "value", "allowed", "message"),
    [
        (PYRAMID, "rows", 9, [5, 6, 7, 8], "Pyramid takes 5 to 8 rows, not 9."),
        (ANUBIS, "passes", 0, [1, 2, 3], "Anubis takes 1 to 3 passes, not 0."),
        (GIZA, "rows", 6, [], "Giza has no choice of rows."),
        (GIZA, "passes", 2, [], "Giza has no choice of passes."),
        (KING_TUT, "passes", 3, [], "King Tut has no choice of passes."),
    ],
)
def test_a_refused_house_rule_names_what_is_allowed(game, rule, value, allowed, message):
    with pytest.raises(HouseRuleError) as raised:
        game.with_house_rules(**{rule: value})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.variant, error.rule, error.value, list(error.allowed)) == (game, rule, value, allowed)
    assert str(error) == message
