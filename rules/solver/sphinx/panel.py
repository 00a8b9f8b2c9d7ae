"""The players who grade deals, and the sieve that takes thousands of shuffles past them."""

import hashlib
from collections.abc import Sequence
from functools import partial

import numpy as np

from rules.cards import ordered_deck
from rules.position import Outcome, Position
from rules.solver.grading import GAMES, Aim, Grade
from rules.solver.kernels.games import FULL_NOISE, SCORE, WON
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.instincts import instinct
from rules.solver.sphinx.rival import follow
from rules.solver.sphinx.table import Player, Table
from rules.solver.sphinx.thumbs import BEGINNER, CARELESS, THUMBS
from rules.solver.sphinx.weighing import VALUES, hasty_move
from rules.variants import Variant

_ERRATIC_NOISE = 3 * FULL_NOISE
# Some play for a win, and some mostly for the pyramid's cards.
_FOR_CARDS = np.array([300, -60, 0, 0], np.int64)
_THINKERS = (
    (THUMBS, _FOR_CARDS),
    (BEGINNER, _FOR_CARDS),
    (CARELESS, VALUES),
    (BEGINNER, VALUES),
    (THUMBS, VALUES),
)


def grade_of(position: Position) -> Grade:
    table = Table.of_position(position)
    return Grade(*(int(_successes(position.variant, table, name, GAMES, 0)[0]) for name in Grade._fields))


def sieve(variant: Variant, seeds: Sequence[bytes], aim: Aim) -> tuple[list[int], int]:
    """Return which of the seeds may give shuffles that meet `aim`, and how many games it took to tell."""
    deals, kept = shuffled_ranks(seeds, variant.decks), np.arange(len(seeds))
    # Under the hardest rules an aim asks for next to nothing, and this alone keeps the sieve quick.
    scout = BEGINNER if aim.least.beginner else instinct(variant, FULL_NOISE)
    kept, played = kept[Table(variant, deals).play(scout, 1, 1 << 40)[:, WON] == 1], len(seeds)
    for games in (2, 8, 24):
        for name, least, most in zip(Grade._fields, aim.least, aim.most, strict=True):
            # Rounded outwards, mostly, since so few games owe much to luck.
            low, high = (least * games + GAMES // 4) // GAMES, (most * games + GAMES * 3 // 4) // GAMES
            if len(kept) and (low > 0 or high < games):
                found = _successes(variant, Table(variant, deals[kept]), name, games, games << 40)
                played += len(kept) * games
                kept = kept[(low <= found) & (found <= high)]
    return kept.tolist(), played


def thinkers_win(position: Position) -> bool:
    """Whether all but one of some players win, who look ahead hastily and each in its own way.

    A deal that one steady player wins may suit that player alone.
    """
    losses = 0
    for seed, (habit, values) in enumerate(_THINKERS):
        line = follow(position, partial(hasty_move, player=habit, values=values, seed=seed))
        losses += position.play_all(line).outcome is not Outcome.WON
        if losses > 1:
            return False
    return True


def shuffled_ranks(seeds: Sequence[bytes], decks: int) -> Words:
    """Return the ranks of each seed's `shuffled_deck`, many times faster than it would."""
    ranks = np.tile(np.array([card.rank for card in ordered_deck(decks)], np.int64), (len(seeds), 1))
    size, every = ranks.shape[1], np.arange(len(seeds))
    streams = b"".join([hashlib.shake_256(seed).digest(8 * size) for seed in seeds])
    others = np.frombuffer(streams, ">u8").reshape(-1, size) % np.arange(1, size + 1, dtype=np.uint64)
    for last in range(size - 1, 0, -1):
        other = others[:, last].astype(np.intp)
        ranks[every, other], ranks[:, last] = ranks[:, last].copy(), ranks[every, other]
    return ranks


def _successes(variant: Variant, table: Table, name: str, games: int, seed: int) -> Words:
    """Return one field of `Grade` for each deal on the table."""
    players: dict[str, Player] = {
        "beginner": BEGINNER,
        "thumbs": THUMBS,
        "careless": CARELESS,
        "erratic": instinct(variant, _ERRATIC_NOISE),
    }
    endings = table.play(players[name], games, seed)
    succeeded = endings[:, SCORE] == 0 if name == "thumbs" else endings[:, WON]
    counts: Words = succeeded.reshape(-1, games).sum(axis=1)
    return counts
