"""The grading player: takes a random pair or King if there is one, else draws. It never sees the stock."""

import numpy as np

from rules.moves import Line
from rules.position import Position
from rules.solver.kernels.jit import Words, kernel
from rules.solver.kernels.packing import Replay, pack
from rules.solver.kernels.state import (
    MOST_REMOVALS,
    MOST_TALON,
    TURN,
    State,
    Table,
    can_turn,
    exposed_pyramid,
    exposed_talon,
    is_won,
    kings_gone,
    list_removals,
    places_in,
    turned,
    without,
)

# The Lehmer generator "minstd". Grades and dailies rest on these numbers, so they never change.
_MULTIPLIER, _MODULUS, _SEED = 48271, 2**31 - 1, 20_130_013


def play_blind(position: Position, games: int) -> tuple[int, Line]:
    """Return how many of `games` games the player wins, and the first of its shortest wins."""
    table, start = pack(position)
    longest = position.cards_left + (MOST_TALON + 1) * (start.redeals + 1)
    line, best = np.empty((2, longest), np.int64)
    wins, length = _play_games(table, start, games, np.empty(MOST_REMOVALS, np.int64), line, best)
    if not wins:
        return 0, ()
    replay = Replay(position)
    for move in best[:length].tolist():
        replay.play(move)
    return wins, replay.win()


@kernel
def _play_games(
    table: Table, start: State, games: int, moves: Words, line: Words, best: Words
) -> tuple[int, int]:
    random, wins, best_length = _SEED, 0, len(best) + 1
    for _ in range(games):
        state, length = start, 0
        while not is_won(table, state):
            exposed = exposed_pyramid(table, state.pyramid) | exposed_talon(table, state)
            count = list_removals(table, state, exposed, exposed, moves)
            if count:
                random = random * _MULTIPLIER % _MODULUS
                line[length] = moves[random % count]
                state = without(state, places_in(line[length]))
            elif can_turn(state):
                line[length] = TURN
                state = turned(table, state)
            else:
                break
            state = kings_gone(table, state)
            length += 1
        if is_won(table, state):
            wins += 1
            if length < best_length:
                best_length = length
                for at in range(length):
                    best[at] = line[at]
    return wins, best_length
