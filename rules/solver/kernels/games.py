"""The kernel that plays whole games by instinct, in whole numbers, so that every machine plays them alike."""

import math

import numpy as np

from rules.solver.kernels.instinct import FEATURES, POINT, appeal, describe
from rules.solver.kernels.jit import Words, count_bits, kernel, piece
from rules.solver.kernels.playfield import (
    DRAW_OR_REDEAL,
    END,
    KINGS_LEAVE,
    MOVES,
    NEXT,
    PRESENT,
    SCORED,
    STOCK,
    free_kings,
    in_wastes,
    is_won,
    king_move,
    lay_out,
    list_moves,
    play,
)

ANY_MOVE = -1
# The columns of a game's ending.
WON, SCORE, CARDS_LEFT, LENGTH = range(4)
# The columns of the log, which has a row for each move that was considered. Its features come last.
GAME, STEP, MOVE, APPEAL, CHOSEN, FIRST_FEATURE = range(6)
LOG_COLUMNS = FIRST_FEATURE + FEATURES
FULL_NOISE = 16

# Adding Gumbel noise and taking the best picks each move with odds of e to the power of its appeal.
_GUMBEL = np.array([round(-POINT * math.log(-math.log((at + 0.5) / 256))) for at in range(256)], np.int64)


@piece
def _mixed(word: int) -> int:
    """Return 31 bits that look random for consecutive words: the finisher of SplitMix64."""
    word = (word ^ word >> 30 & 2**34 - 1) * (0xBF58476D1CE4E5B9 - 2**64)
    word = (word ^ word >> 27 & 2**37 - 1) * (0x94D049BB133111EB - 2**64)
    return word >> 33 & 2**31 - 1


@kernel
def play_games(
    game: Words,
    deals: Words,
    reshuffled: int,
    first_move: int,
    players: Words,
    noise: int,
    seed: int,
    endings: Words,
    rows: Words,
    log: Words,
) -> int:
    """Fill `endings`, sharing the games evenly among `deals`. Return how many rows of `log` were filled.

    The last `reshuffled` cards of the stock are put in a new order for each game. The `players`, rows of
    weights, play the games in rotation. A free King always goes at once.
    """
    logged, games = 0, len(endings) // len(deals)
    for number in range(len(endings)):
        lay_out(game, deals[number // games])
        weights = players[number % len(players)]
        # The shuffle depends only on the game's number, so first moves are compared on the same cards.
        dice = (seed + number) << 16
        bottom = STOCK + game[END] - reshuffled
        for last in range(reshuffled - 1, 0, -1):
            other = bottom + (_mixed(dice + last) * (last + 1) >> 31)
            game[bottom + last], game[other] = game[other], game[bottom + last]
        dice += 64
        move, length = first_move, 0
        while not is_won(game):
            kings = free_kings(game)
            if kings and game[KINGS_LEAVE]:
                move = king_move(kings)
            else:
                if move == ANY_MOVE:
                    # A free King is the only option. Without one, `list_moves` writes over this.
                    game[MOVES] = king_move(kings | 1 << 62)
                    count = 1 if kings else list_moves(game)
                    if not count:
                        break
                    best, chosen = -(2**40), logged
                    for at in range(count):
                        option, liking = game[MOVES + at], 0
                        if count > 1 and option != DRAW_OR_REDEAL:
                            describe(game, option, rows)
                            liking = appeal(weights, rows)
                        dice += 1
                        felt = liking * FULL_NOISE + noise * _GUMBEL[_mixed(dice) & 255]
                        if felt > best:
                            best, move, chosen = felt, option, logged
                        if logged < len(log):
                            _note(log[logged], number, length, option, liking, rows)
                            logged += 1
                    if chosen < len(log):
                        log[chosen, CHOSEN] = 1
                length += 1
            play(game, move)
            move = ANY_MOVE
        endings[number, WON] = is_won(game)
        endings[number, SCORE] = count_bits(game[PRESENT] & game[SCORED])
        endings[number, CARDS_LEFT] = count_bits(game[PRESENT]) + game[END] - game[NEXT] + in_wastes(game)
        endings[number, LENGTH] = length
    return logged


@piece
def _note(entry: Words, number: int, step: int, move: int, liking: int, rows: Words) -> None:
    entry[GAME], entry[STEP], entry[MOVE], entry[APPEAL], entry[CHOSEN] = number, step, move, liking, 0
    for feature in range(FEATURES):
        entry[FIRST_FEATURE + feature] = rows[feature]
