"""The rule sets, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.shapes import Kind, Shape, shape_of

PASSES = range(1, 4)
ROWS_BY_DECKS = {1: range(5, 9), 2: range(9, 11)}


class HouseRuleError(ValueError):
    """A house rule is not among the `allowed` values, which are none if the game does not take the rule."""

    def __init__(self, variant: "Variant", rule: str, value: int, allowed: Sequence[int]) -> None:
        super().__init__(variant, rule, value, allowed)
        self.variant, self.rule, self.value, self.allowed = variant, rule, value, allowed

    def __str__(self) -> str:
        name, allowed = self.variant.name, self.allowed
        if not allowed:
            return f"{name} has no choice of {self.rule}."
        return f"{name} takes {allowed[0]} to {allowed[-1]} {self.rule}, not {self.value}."


@dataclass(frozen=True, slots=True)
class Variant:
    """A rule set. The defaults are Pyramid's, so every other one states only what differs."""

    key: str
    name: str
    decks: int = 1
    rows: int = 7
    wastes: int = 1
    passes: int | None = 1
    """None is any number, each earned by a removal during the pass before it."""
    stock_top_playable: bool = True
    must_clear_all: bool = True
    kings_leave: bool = False
    layout: Kind = Kind.PYRAMID
    draw_count: int = 1
    """The cards that a draw puts on each waste."""
    covered_pairs: bool = False
    """Whether a card of the layout may pair with its last cover."""

    @property
    def shape(self) -> Shape:
        return shape_of(self.layout, self.rows)

    @property
    def pyramid_size(self) -> int:
        """The places of the whole layout, Giza's columns included."""
        return self.shape.size

    @property
    def has_stock(self) -> bool:
        return self.wastes > 0

    @property
    def house_rule_choices(self) -> dict[str, Sequence[int]]:
        """The house rules that this game takes, each with its values."""
        choices: dict[str, Sequence[int]] = {}
        if self.has_stock:  # Otherwise the layout takes the whole deck.
            choices["rows"] = ROWS_BY_DECKS[self.decks]
            if self.passes is not None:
                choices["passes"] = PASSES
        return choices | {"covered_pairs": (False, True)}

    @property
    def house_rules(self) -> dict[str, Any]:
        """The numbers and flags that differ from the standard game, as `with_house_rules` takes them."""
        standard = VARIANTS.get(self.key, self)
        rules = {field.name: getattr(self, field.name) for field in fields(self)}
        return {rule: value for rule, value in rules.items() if value != getattr(standard, rule)}

    def with_house_rules(
        self, *, passes: int | None = None, rows: int | None = None, covered_pairs: bool | None = None
    ) -> "Variant":
        """Return this rule set with the rules that are given, or raise `HouseRuleError`."""
        given: dict[str, Any] = {"passes": passes, "rows": rows, "covered_pairs": covered_pairs}
        changes = {rule: value for rule, value in given.items() if value not in (None, getattr(self, rule))}
        for rule, value in changes.items():
            if value not in (allowed := self.house_rule_choices.get(rule, ())):
                raise HouseRuleError(self, rule, value, allowed)
        return replace(self, **changes)


PYRAMID = Variant("pyramid", "Pyramid")
ANUBIS = Variant(
    "anubis", "Anubis", decks=2, rows=9, wastes=3, passes=2, stock_top_playable=False, kings_leave=True
)
GIZA = Variant("giza", "Giza", layout=Kind.GIZA, wastes=0, stock_top_playable=False)
KING_TUT = Variant(
    "king-tut", "King Tut", passes=None, draw_count=3, stock_top_playable=False, must_clear_all=False
)
TRIANGLE = Variant("triangle", "Triangle", layout=Kind.TRIANGLE, passes=3)

VARIANTS = {
    variant.key: variant
    for variant in (
        PYRAMID,
        ANUBIS,
        Variant("par-pyramid", "Par Pyramid", passes=3),
        Variant("relaxed", "Relaxed Pyramid", passes=3, must_clear_all=False),
        Variant("apophis", "Apophis", wastes=3, passes=3, stock_top_playable=False),
        Variant("double-pyramid", "Double Pyramid", decks=2, rows=9, passes=3),
        GIZA,
        KING_TUT,
        TRIANGLE,
    )
}
