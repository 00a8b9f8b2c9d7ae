"""A hint: the Sphinx's move, unless that would lose a game that can be won."""

import time
from dataclasses import dataclass

from rules.moves import Line, Move
from rules.position import Outcome, Position
from rules.solver.coach.lines import rest_of
from rules.solver.coach.reasons import Fact, Reason, explain
from rules.solver.result import Verdict
from rules.solver.search import solve, warm_up
from rules.solver.sphinx.advice import choose, weigh
from rules.solver.sphinx.view import View

_RANKING_PLAYOUTS = 64


@dataclass(frozen=True, slots=True)
class Tip:
    verdict: Verdict
    move: Move
    reason: Reason | None
    """None if the move rests on the order of the face-down cards."""
    win: Line = ()
    """With `winnable`: from this position, and starting with `move`."""


def find_tip(start: Position, played: Line, known_wins: tuple[Line, ...], seconds: float) -> Tip:
    """Advise on a game in play.

    `known_wins` are wins from the start of the deal. Include the previous tip's, so that a win which has been
    found once never has to be searched for again.
    """
    position = start.play_all(played)
    view = View.of(position)
    ranked = list(dict.fromkeys([choose(view), *weigh(view, playouts=_RANKING_PLAYOUTS)]))
    warm_up()
    deadline = time.monotonic() + seconds
    win = next(filter(None, (rest_of(each, start, played) for each in known_wins if each)), ())
    if not win:
        result = solve(position, seconds)
        if not (win := result.moves):
            return Tip(result.verdict, ranked[0], _reason(position, ranked[0], ranked))
    # Each move gets half of the time that is left. The known win's own move needs none.
    wins = (_win_by(position, move, win, (deadline - time.monotonic()) / 2) for move in ranked)
    win = next(filter(None, wins))
    if win[0] == ranked[0] or not position.face_down or view.hides_nothing:
        return Tip(Verdict.WINNABLE, win[0], _reason(position, win[0], ranked), win)
    return Tip(Verdict.WINNABLE, win[0], None, win)


def _win_by(position: Position, move: Move, known: Line, seconds: float) -> Line:
    after = position.play(move)
    if after.outcome is Outcome.WON:
        return (move,)
    rest = rest_of(known, position, (move,)) or (solve(after, seconds).moves if seconds > 0 else ())
    return (move, *rest) if rest else ()


def _reason(position: Position, move: Move, ranked: list[Move]) -> Reason:
    """Warn of a trap if there is one. Otherwise compare with the next best removal."""
    rivals = sorted((each for each in ranked if each != move), key=lambda each: not each.places)
    found = [explain(position, move, rival) for rival in rivals] or [explain(position, move, None)]
    return next((reason for reason in found if reason.fact is Fact.RIVAL_STRANDS), found[0])
