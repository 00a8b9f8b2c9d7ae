"""Finding the move that lost a game.

Whatever follows an unwinnable position is unwinnable, and whatever precedes a winnable one is winnable, so
the turning point can be bisected. Positions close to it are the slowest to decide, hence rounds with a
growing allowance: the quick verdicts come first and narrow what the slow ones are spent on.
"""

import random
import time
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile

from rules.moves import Line, Move, Place
from rules.position import Outcome, Position
from rules.solver.result import Verdict
from rules.solver.search import solve, warm_up

_FIRST_ALLOWANCE = 0.03
_ALLOWANCE_GROWTH = 5
_REORDERINGS = 40
_REORDERING_SECONDS = 0.6


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """Positions are numbered by the moves played: 0 is the deal. None means that nothing was proved."""

    last_winnable: int | None
    first_dead: int | None
    line: Line
    """A whole win from the deal that starts with the first `last_winnable` moves played."""
    hidden_cards_mattered: bool
    """The losing move is known, and could still have won with the unseen cards in another order."""


def find_turning_point(start: Position, moves: Line, known_win: Line, seconds: float) -> TurningPoint:
    """Prove within `seconds` how long the game `moves` stayed winnable. `known_win` may be empty."""
    warm_up()
    deadline = time.monotonic() + seconds
    bracket = _Bracket(start, moves, known_win)
    allowance = _FIRST_ALLOWANCE
    while not bracket.is_closed and allowance < seconds * _ALLOWANCE_GROWTH:
        bracket.narrow(allowance, deadline)
        allowance *= _ALLOWANCE_GROWTH
    last_winnable = bracket.winnable if bracket.winnable >= 0 else None
    first_dead = bracket.dead if bracket.dead <= len(moves) else None
    mattered = (
        last_winnable is not None
        and first_dead == last_winnable + 1
        and _was_unlucky(bracket.positions[last_winnable], moves[last_winnable], deadline)
    )
    return TurningPoint(last_winnable, first_dead, bracket.line, mattered)


def better_move(position: Position, mistake: Move, win: Line) -> Move:
    """Return a move that keeps `win`, and if possible the one that `mistake` spoiled.

    A win often opens with Kings and pairs that had nothing to do with the mistake. Moves within the pyramid
    only free cards, so any of those opening moves, or the move after them, can go first if it is legal now.
    """
    opening = list(takewhile(lambda move: move.places and not _stock_places(move), win))
    choices = [move for move in win[: len(opening) + 1] if move in position.legal_moves()]

    def relevance(move: Move) -> tuple[bool, bool]:
        clash = set(move.places) & set(mistake.places) if mistake.places else _stock_places(move)
        return bool(clash), len(move.places) != 1

    return max(choices, key=relevance)


def _stock_places(move: Move) -> set[Place]:
    return {place for place in move.places if place.zone != "p"}


class _Bracket:
    """The latest position proved winnable and the earliest proved dead; past the ends while there is none."""

    def __init__(self, start: Position, moves: Line, known_win: Line) -> None:
        self._moves = moves
        self.positions = list(accumulate(moves, Position.play, initial=start))
        self.winnable, self.dead = -1, len(moves) + 1
        self.line: Line = ()
        outcome = self.positions[-1].outcome
        if outcome is Outcome.LOST:
            self.dead = len(moves)
        if outcome is Outcome.WON:
            self._note_win(moves)
        elif known_win and start.play_all(known_win).outcome is Outcome.WON:
            self._note_win(known_win)

    @property
    def is_closed(self) -> bool:
        return self.dead == self.winnable + 1

    def narrow(self, allowance: float, deadline: float) -> None:
        """Bisect from both ends towards the positions that `allowance` seconds do not decide."""
        undecided: list[int] = []
        while (left := deadline - time.monotonic()) > 0:
            undecided = sorted(at for at in undecided if self.winnable < at < self.dead)
            edges = [self.winnable, *undecided, self.dead]
            gaps = [(low, high) for low, high in (edges[:2], edges[-2:]) if high - low > 1]
            if not gaps:
                return
            low, high = max(gaps, key=lambda gap: gap[1] - gap[0])
            at = (low + high) // 2
            result = solve(self.positions[at], min(allowance, left))
            if result.verdict is Verdict.WINNABLE:
                self._note_win(self._moves[:at] + result.moves)
            elif result.verdict is Verdict.UNWINNABLE:
                self.dead = at
            else:
                undecided.append(at)

    def _note_win(self, line: Line) -> None:
        pairs = enumerate(zip(line, self._moves, strict=False))
        shared = next((at for at, (ours, theirs) in pairs if ours != theirs), len(self._moves))
        self.winnable, self.line = shared, line


def _was_unlucky(before: Position, move: Move, deadline: float) -> bool:
    """Look for an order of the cards unseen in `before` with which `move` still wins."""
    unseen = before.face_down if before.pass_number == 1 else 0  # A redeal brings back only cards seen.
    if unseen < 2:
        return False
    deadline = min(deadline, time.monotonic() + _REORDERING_SECONDS)
    seen, hidden = before.stock[:-unseen], list(before.stock[-unseen:])
    shuffler = random.Random(0)
    for _ in range(_REORDERINGS):
        if (left := deadline - time.monotonic()) <= 0:
            break
        shuffler.shuffle(hidden)
        after = replace(before, stock=seen + tuple(hidden)).play(move)
        if solve(after, min(left, 2 * _FIRST_ALLOWANCE)).verdict is Verdict.WINNABLE:
            return True
    return False
