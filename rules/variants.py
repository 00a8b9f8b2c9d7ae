"""The rule sets, as data."""

from dataclasses import dataclass, replace

PASSES = range(1, 4)
ROWS_BY_DECKS = {1: range(5, 9), 2: range(9, 11)}


class HouseRuleError(ValueError):
    """A house rule is out of range; the message gives the range."""


@dataclass(frozen=True, slots=True)
class Variant:
    """A rule set. The defaults are Pyramid's, so every other one states only what differs."""

    key: str
    name: str
    decks: int = 1
    rows: int = 7
    wastes: int = 1
    passes: int = 1
    stock_top_playable: bool = True
    must_clear_all: bool = True
    kings_leave: bool = False

    @property
    def pyramid_size(self) -> int:
        return self.rows * (self.rows + 1) // 2

    def with_house_rules(self, *, passes: int | None = None, rows: int | None = None) -> "Variant":
        """Return this rule set with other passes or rows, or raise `HouseRuleError`."""
        for what, value, allowed in (("passes", passes, PASSES), ("rows", rows, ROWS_BY_DECKS[self.decks])):
            if value is not None and value not in allowed:
                raise HouseRuleError(f"{self.name} takes {allowed[0]} to {allowed[-1]} {what}, not {value}.")
        return replace(self, passes=passes or self.passes, rows=rows or self.rows)


PYRAMID = Variant("pyramid", "Pyramid")
ANUBIS = Variant(
    "anubis", "Anubis", decks=2, rows=9, wastes=3, passes=2, stock_top_playable=False, kings_leave=True
)

VARIANTS = {
    variant.key: variant
    for variant in (
        PYRAMID,
        ANUBIS,
        Variant("par-pyramid", "Par Pyramid", passes=3),
        Variant("relaxed", "Relaxed Pyramid", passes=3, must_clear_all=False),
        Variant("apophis", "Apophis", wastes=3, passes=3, stock_top_playable=False),
        Variant("double-pyramid", "Double Pyramid", decks=2, rows=9, passes=3),
    )
}
