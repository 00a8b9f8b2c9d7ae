"""The rule sets that the Sphinx is fitted to, and that starter deals are made for."""

from itertools import product
from typing import Any

from rules.variants import Variant


def rule_sets(game: Variant) -> list[Variant]:
    """Return the game under every choice of house rules, its own among them."""
    choices: dict[str, Any] = game.house_rule_choices
    return [
        game.with_house_rules(**dict(zip(choices, values, strict=True)))
        for values in product(*choices.values())
    ]
