"""What happened in the games of one deal: the choice that tripped most players, and where two games part."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.play.game.game import Game
from bot.storage.games.records import PlayedLine
from rules import Move, Position
from rules.moves import read_moves
from rules.solver.coach.marks import Mark

_WRONG = Mark.DOUBTFUL, Mark.MISTAKE
_ALWAYS_NEWS = 5

# For each move made at one position, the games that made it, by their number.
_Choices = dict[Move | None, list[int]]


@dataclass(frozen=True)
class Stumble:
    move: int
    """Counted from 1."""
    fell: int
    passed: frozenset[int]
    """The players who stood at the same choice and chose well."""
    judged: bool
    """True if the coach marks the move of those who fell as doubtful or a mistake.

    False if all we know is that they parted from the last winner here, and did not win.
    """


def stumble(start: Position, games: Sequence[PlayedLine]) -> Stumble | None:
    """Return the choice at which most players went wrong, if they are enough to be news."""
    faulted: list[Stumble] = []
    # For each game, the last position that it shared with a winner, unless it ended there.
    left_at: dict[int, Stumble | None] = {}
    for before, choices in _choices(start, games):
        here = [number for numbers in choices.values() for number in numbers]
        if winners := frozenset(games[number].player_id for number in here if games[number].won):
            left_at |= dict.fromkeys(here, Stumble(before + 1, 0, winners, judged=False))
            left_at |= dict.fromkeys(choices.get(None, ()))
        faulted += filter(None, [_fault(before, choices, games)])
    strayed = [replace(place, fell=fell) for place, fell in Counter(filter(None, left_at.values())).items()]
    least = min(max(2, len(games) / 4), _ALWAYS_NEWS)
    found = [each for each in faulted if each.fell >= least] or [
        each for each in strayed if each.fell >= least
    ]
    return max(found, key=lambda each: (each.fell, -each.move), default=None)


def parting(one: Game, other: Game) -> int:
    """Count the moves before two games part. The same moves in another order are no parting."""
    paths = (accumulate(game.played, Position.play, initial=game.start) for game in (one, other))
    return max(at for at, (mine, theirs) in enumerate(zip(*paths, strict=False)) if mine == theirs)


def _choices(start: Position, games: Sequence[PlayedLine]) -> Iterator[tuple[int, _Choices]]:
    """Yield what was played at each position, and after how many moves. A game that ended there has None.

    All games advance together, so only one position for each is kept at a time.
    """
    lines = [iter(read_moves(game.moves)) for game in games]
    standing, before = {start: list(range(len(games)))}, 0
    while standing:
        following: dict[Position, list[int]] = defaultdict(list)
        for position, numbers in standing.items():
            choices: _Choices = defaultdict(list)
            for number in numbers:
                choices[next(lines[number], None)].append(number)
            yield before, choices
            for move in filter(None, choices):
                following[position.play(move)] += choices[move]
        standing, before = following, before + 1


def _fault(before: int, choices: _Choices, games: Sequence[PlayedLine]) -> Stumble | None:
    """Return who went wrong at a position by the coach's marks, if every move made there has one."""
    fell: list[PlayedLine] = []
    passed: list[PlayedLine] = []
    for move in filter(None, choices):
        made_it = [games[number] for number in choices[move]]
        # A mark depends only on the position and the move, so take it from any game that has been marked.
        if not (mark := next((game.marks[before] for game in made_it if game.marks), None)):
            return None
        (fell if mark in _WRONG else passed).extend(made_it)
    if not fell or any(game.won for game in fell):
        return None
    return Stumble(before + 1, len(fell), frozenset(game.player_id for game in passed), judged=True)
