"""Deal codes: a rule set and its cards in a few characters, the same on every installation for good.

`PYR-7K3QX9MC-R6P2-CP` is a prefix for the variant, a body, and any house rules: rows, passes, covered pairs.
A short body seeds the shuffle; a long one spells out a typed deck. Both end in a check character.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.cards import Card, Deck, ordered_deck, without_notes
from rules.shuffle import shuffled_deck
from rules.variants import VARIANTS, Variant

PREFIXES = {
    "pyramid": "PYR",
    "anubis": "ANU",
    "par-pyramid": "PAR",
    "relaxed": "REL",
    "apophis": "APO",
    "double-pyramid": "DBL",
    "giza": "GIZ",
    "king-tut": "TUT",
    "triangle": "TRI",
}
VARIANTS_BY_PREFIX = {prefix: VARIANTS[key] for key, prefix in PREFIXES.items()}

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_SEED_DIGITS = 7
_DECK_DIGITS = {1: 46, 2: 111}
SEEDS = 32**_SEED_DIGITS

_PREFIX = "|".join(VARIANTS_BY_PREFIX)
_GAP = r"[^\w\n]*"
CODE_PATTERN = re.compile(
    rf"\b(?:{_PREFIX})-(?:\d{{4}}-\d\d-\d\d|[0-9A-Z]{{8,}}(?:{_GAP}R\d+P\d|-R\d+)?(?:{_GAP}CP)?)(?![\w-])",
    re.IGNORECASE,
)
"""A code among other words, with its house rules. A daily's name, `ANU-2026-03-14`, counts as one."""


class CodeError(ValueError):
    """A deal code is mistyped; the message says how."""


class UnknownPrefixError(CodeError):
    def __init__(self, prefixes: tuple[str, ...]) -> None:
        super().__init__(prefixes)
        self.prefixes = prefixes

    def __str__(self) -> str:
        return f"A deal code starts with one of {', '.join(self.prefixes)}."


class MistypedCodeError(CodeError):
    def __str__(self) -> str:
        return "That deal code has a wrong, missing or extra character."


def find_codes(text: str) -> list[str]:
    """Return the codes in pasted text as they were typed, unchecked."""
    return CODE_PATTERN.findall(text)


def looks_like_code(text: str) -> bool:
    """Whether the text sets out to be a code, perhaps a mistyped one, rather than cards."""
    start = rf"\W*(?!anubis|relaxed|apophis|triangle|giza\b)(?:{_PREFIX}|[a-z]{{3}}-[0-9a-z]{{8}})"
    return bool(re.match(start, without_notes(text), re.IGNORECASE))


@dataclass(frozen=True, slots=True)
class DealCode:
    variant: Variant
    digits: str
    """The body without its check character."""

    @classmethod
    def of_seed(cls, variant: Variant, seed: int) -> "DealCode":
        return cls(variant, _write(seed % SEEDS, _SEED_DIGITS))

    @classmethod
    def of_deck(cls, variant: Variant, deck: Sequence[Card]) -> "DealCode":
        """Return the long code for a whole deck: its number among all orders of the cards."""
        unused, number, weight = list(ordered_deck(variant.decks)), 0, 1
        for card in deck:
            number += weight * unused.index(card)
            weight *= len(unused)
            unused.remove(card)
        return cls(variant, _write(number, _DECK_DIGITS[variant.decks]))

    @classmethod
    def parse(cls, text: str) -> "DealCode":
        """Read a code in any letter case, with or without dashes; raise `CodeError` or `HouseRuleError`."""
        squeezed = re.sub("[^0-9A-Z]", "", text.upper())
        variant = VARIANTS_BY_PREFIX.get(squeezed[:3])
        if variant is None:
            raise UnknownPrefixError(tuple(VARIANTS_BY_PREFIX))
        body = f"[{_DIGITS}]{{{_SEED_DIGITS + 1}}}|[{_DIGITS}]{{{_DECK_DIGITS[variant.decks] + 1}}}"
        passes = "()" if variant.passes is None else r"P(\d)"
        match = re.fullmatch(rf"({body})(?:R(\d\d?){passes})?(CP)?", squeezed[3:].translate(_LOOKALIKES))
        if not match or _check(match[1][:-1]) != match[1][-1]:
            raise MistypedCodeError
        variant = variant.with_house_rules(
            rows=int(match[2]) if match[2] else None,
            passes=int(match[3]) if match[3] else None,
            covered_pairs=bool(match[4]),
        )
        return cls(variant, match[1][:-1])

    def __str__(self) -> str:
        variant = self.variant
        size = f"R{variant.rows}" + (f"P{variant.passes}" if variant.passes else "")
        # A new house rule that is missing here raises KeyError, instead of giving the code of different
        # rules.
        marks = {"rows": size, "passes": size, "covered_pairs": "CP"}
        house_rules = dict.fromkeys(marks[rule] for rule in variant.house_rules)
        return "-".join([PREFIXES[variant.key], self.digits + _check(self.digits), *house_rules])

    @property
    def deck(self) -> Deck:
        if len(self.digits) == _SEED_DIGITS:
            return shuffled_deck(f"deal {self.digits}".encode(), self.variant.decks)
        unused, cards = list(ordered_deck(self.variant.decks)), []
        number = sum(_DIGITS.index(digit) * 32**power for power, digit in enumerate(self.digits))
        while unused:
            number, choice = divmod(number, len(unused))
            cards.append(unused.pop(choice))
        return tuple(cards)


def _write(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 5 * power & 31] for power in range(length))


def _check(digits: str) -> str:
    # Odd weights, so that any one wrong character changes the sum.
    return _DIGITS[sum((2 * at + 3) * _DIGITS.index(digit) for at, digit in enumerate(digits)) % 32]
