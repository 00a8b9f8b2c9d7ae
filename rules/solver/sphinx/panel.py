"""The players who grade deals, and the sieve that takes thousands of shuffles past them."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import cycle

import numpy as np

from rules.cards import Deck, ordered_deck
from rules.position import Outcome, Position
from rules.solver.grading import GAMES, Aim, Grade
from rules.solver.kernels.games import FULL_NOISE, SCORE, WON
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.batch import DealBatch, Player
from rules.solver.sphinx.instincts import instinct
from rules.solver.sphinx.rival import follow
from rules.solver.sphinx.thumbs import BEGINNER, CARELESS, PLAIN, THUMBS
from rules.solver.sphinx.weighing import VALUES, hasty_move
from rules.variants import VARIANTS, Variant

# As `VALUES`: some thinkers play mostly for the pyramid's cards, and some for any cards.
_AMBITIONS = (np.array([300, -60, 0, 0], np.int64), VALUES, np.array([800, -15, -20, 0], np.int64))
_STRANGERS = ("pyramid", "apophis", "double-pyramid", "triangle")
_CLEARS = ("thumbs", "plain", "careless_clears")


def grade(position: Position) -> Grade:
    """Let the panel try `position`. The result is the same on every machine."""
    batch = DealBatch.of_position(position)
    return Grade(*(int(_successes(position.variant, batch, name, GAMES, 0)[0]) for name in Grade._fields))


def sieve(variant: Variant, deals: Words, aim: Aim) -> tuple[list[int], int]:
    """Return which of the `deals` may meet `aim`, and how many games it took to tell."""
    kept = np.flatnonzero(DealBatch(variant, deals).play(_scout(variant, aim), 1, 1 << 40)[:, WON])
    played = len(deals)
    for games in (1, 2, 8, 24):
        for name, least, most in zip(Grade._fields, aim.least, aim.most, strict=True):
            # Scale the aim's bounds to this few games, rounding in the deal's favour to allow for luck.
            low, high = (least * games + GAMES // 4) // GAMES, (most * games + GAMES * 3 // 4) // GAMES
            if len(kept) and (low > 0 or high < games):
                found = _successes(variant, DealBatch(variant, deals[kept]), name, games, games << 40)
                played += len(kept) * games
                kept = kept[(low <= found) & (found <= high)]
    return kept.tolist(), played


def thinkers_win(position: Position, thinkers: int) -> bool:
    """Whether all but one of so many players win, who look ahead hastily and each in its own way.

    A deal that one steady player wins may suit that player alone.
    """
    habits, losses = (THUMBS, BEGINNER, CARELESS, _panel(position.variant)["erratic"]), 0
    for seed, habit, values in zip(range(thinkers), cycle(habits), cycle(_AMBITIONS), strict=False):
        line = follow(position, partial(hasty_move, player=habit, values=values, seed=seed))
        losses += position.play_all(line).outcome is not Outcome.WON
        if losses > 1:
            return False
    return True


def ranks_of(decks: Sequence[Deck]) -> Words:
    return np.array([[card.rank for card in deck] for deck in decks], np.int64)


def shuffled_ranks(seeds: Sequence[bytes], decks: int) -> Words:
    """Return the ranks of each seed's `shuffled_deck`, many times faster than it would."""
    ranks = np.tile(ranks_of([ordered_deck(decks)]), (len(seeds), 1))
    size, every = ranks.shape[1], np.arange(len(seeds))
    streams = b"".join([hashlib.shake_256(seed).digest(8 * size) for seed in seeds])
    others = np.frombuffer(streams, ">u8").reshape(-1, size) % np.arange(1, size + 1, dtype=np.uint64)
    for last in range(size - 1, 0, -1):
        other = others[:, last].astype(np.intp)
        ranks[every, other], ranks[:, last] = ranks[:, last].copy(), ranks[every, other]
    return ranks


@lru_cache(maxsize=16)
def _panel(variant: Variant) -> dict[str, Player]:
    """Return the player behind each field of `Grade`."""
    strangers = [instinct(VARIANTS[key], 0).weights for key in _STRANGERS if key != variant.key]
    return {
        "beginner": BEGINNER,
        "thumbs": THUMBS,
        "careless": CARELESS,
        "erratic": instinct(variant, 3 * FULL_NOISE),
        "plain": PLAIN,
        "careless_clears": CARELESS,
        "reckless": instinct(variant, 6 * FULL_NOISE),
        "strangers": Player(np.vstack(strangers), 3 * FULL_NOISE // 2),
    }


def _scout(variant: Variant, aim: Aim) -> Player:
    """Return the weakest player that usually wins such deals. Its one game rules out most shuffles."""
    if aim.least.beginner:
        return BEGINNER
    return (
        _panel(variant)["erratic"] if aim.least.erratic >= GAMES * 3 // 4 else instinct(variant, FULL_NOISE)
    )


def _successes(variant: Variant, batch: DealBatch, name: str, games: int, seed: int) -> Words:
    """Return one field of `Grade` for each deal on the batch."""
    endings = batch.play(_panel(variant)[name], games, seed)
    succeeded = endings[:, SCORE] == 0 if name in _CLEARS else endings[:, WON]
    counts: Words = succeeded.reshape(-1, games).sum(axis=1)
    return counts
