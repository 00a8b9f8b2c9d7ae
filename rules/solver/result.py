"""What a search found out."""

from dataclasses import dataclass
from enum import StrEnum

from rules.moves import Line


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Proved: every line was followed or soundly ruled out."""
    UNKNOWN = "unknown"
    """The time or the memory ran out first."""


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    moves: Line = ()
    """A win, already replayed through the rules engine."""
    is_shortest: bool = False
    """Proved that no win is shorter."""
