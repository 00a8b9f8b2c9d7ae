"""What happened in the games of one deal: the choice that tripped most players, and where two games part."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from bot.play.game.game import Game
from bot.play.game.modes import Status
from rules import Move, Position
from rules.solver.coach.marks import Mark

_WRONG = Mark.DOUBTFUL, Mark.MISTAKE
_ALWAYS_NEWS = 5

# How many moves led to a position, and the position.
_Point = tuple[int, Position]


@dataclass(frozen=True)
class Stumble:
    move: int
    """Counted from 1."""
    fell: int
    passed: frozenset[int]
    """The players who stood at the same choice and chose well."""
    judged: bool
    """Whether the coach faults those who fell. If not, they left the way of every winner and did not win."""


def stumble(games: Sequence[Game]) -> Stumble | None:
    """Return the choice at which most players went wrong, if they are enough to be news."""
    # Most games share their opening, so most moves are played only once.
    play = cache(Position.play)
    paths = [_path(game, play) for game in games]
    least = min(max(2, len(games) / 4), _ALWAYS_NEWS)
    found = [each for each in _faulted(games, paths) if each.fell >= least]
    found = found or [each for each in _strayed(games, paths) if each.fell >= least]
    return max(found, key=lambda each: (each.fell, -each.move), default=None)


def parting(one: Game, other: Game) -> int:
    """Count the moves before two games part. The same moves in another order are no parting."""
    both = zip(_path(one, Position.play), _path(other, Position.play), strict=False)
    return max(mine[0] for mine, theirs in both if mine == theirs)


def _path(game: Game, play: Callable[[Position, Move], Position]) -> list[_Point]:
    return list(enumerate(accumulate(game.played, play, initial=game.start)))


def _faulted(games: Sequence[Game], paths: list[list[_Point]]) -> list[Stumble]:
    choices: dict[_Point, list[tuple[Game, Move]]] = defaultdict(list)
    for game, path in zip(games, paths, strict=True):
        for point, move in zip(path, game.played, strict=False):
            choices[point].append((game, move))
    found = []
    for (before, _position), made in choices.items():
        # A mark depends on the position and the move alone, so one game's serves for another's.
        marks = {move: game.marks[before] for game, move in made if game.marks}
        if any(move not in marks for _game, move in made):
            continue
        fell = [game for game, move in made if marks[move] in _WRONG]
        if fell and not any(game.status == Status.WON for game in fell):
            passed = frozenset(game.player_id for game, move in made if marks[move] not in _WRONG)
            found.append(Stumble(before + 1, len(fell), passed, judged=True))
    return found


def _strayed(games: Sequence[Game], paths: list[list[_Point]]) -> list[Stumble]:
    winners: dict[_Point, set[int]] = defaultdict(set)
    for game, path in zip(games, paths, strict=True):
        for point in path if game.status == Status.WON else ():
            winners[point].add(game.player_id)
    left: dict[_Point, int] = defaultdict(int)
    for path in paths if winners else ():
        last = next(point for point in reversed(path) if point in winners)
        left[last] += last != path[-1]
    return [
        Stumble(point[0] + 1, fell, frozenset(winners[point]), judged=False) for point, fell in left.items()
    ]
