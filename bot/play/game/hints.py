"""A hint, which stays with its game until the next move."""

import json
from dataclasses import dataclass
from typing import Self

from rules import Move
from rules.solver import Verdict


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: Move | None = None
    """With `winnable`: the next move of a winning line."""
    last_winnable: int | None = None
    """With `unwinnable`: after how many moves the game is proved to have been winnable still."""
    never_winnable: bool = False

    def write(self) -> str:
        return json.dumps(vars(self), default=str)

    @classmethod
    def read(cls, text: str) -> Self:
        facts = json.loads(text)
        move = facts["move"] and Move.parse(facts["move"])
        return cls(**facts | {"verdict": Verdict(facts["verdict"]), "move": move})
