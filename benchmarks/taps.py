"""Count the taps that a move takes when forced moves play themselves. Exits with 1 above the target.

The target is for the games of all four players together.

python -m benchmarks.taps [--games N]
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Callable
from itertools import count, islice

from rules import Move, Position
from rules.autoplay import finish, forced_moves
from rules.codes import DealCode
from rules.solver import Verdict, solve
from rules.variants import ANUBIS, GIZA, PYRAMID, Variant

TARGETS = {PYRAMID: 0.7, ANUBIS: 0.7, GIZA: math.inf}
Player = Callable[[Position, random.Random], Move]


def careful(position: Position, rng: random.Random) -> Move:
    """Never spoils the win: takes any King or pair that keeps it, and otherwise draws."""
    legal = position.legal_moves()
    removals = [move for move in legal if move.places]
    rng.shuffle(removals)
    safe = (move for move in removals if solve(position.play(move)).verdict is Verdict.WINNABLE)
    return next(safe, legal[-1])


def hinted(position: Position, rng: random.Random) -> Move:
    """Follows the search, which likes to hold pairs back and so is asked again and again."""
    return next(iter(solve(position).moves), None) or eager(position, rng)


def eager(position: Position, rng: random.Random) -> Move:
    """Takes any King or pair, and otherwise draws."""
    legal = position.legal_moves()
    return rng.choice([move for move in legal if move.places] or legal)


def aimless(position: Position, rng: random.Random) -> Move:
    """Presses any button."""
    return rng.choice(position.legal_moves())


def proven_deals(variant: Variant, games: int) -> list[Position]:
    deals = (Position.deal(variant, DealCode.of_seed(variant, seed).deck) for seed in count())
    return list(islice((deal for deal in deals if solve(deal).moves), games))


def play(
    position: Position, player: Player, rng: random.Random, finish_times: list[float]
) -> tuple[int, int]:
    """Return a game's taps and moves. Nothing plays before the first tap, and Finish is a tap."""
    taps = moves = 0
    while position.legal_moves():
        started = time.thread_time()
        line = finish(position)
        finish_times.append(time.thread_time() - started)
        line = line or (player(position, rng),)
        line += forced_moves(position.play_all(line))
        position, taps, moves = position.play_all(line), taps + 1, moves + len(line)
    return taps, moves


def report(name: str, games: list[tuple[int, int]]) -> float:
    taps, moves = map(statistics.fmean, zip(*games, strict=True))
    print(f"  {name}: {taps / moves:.3f} taps a move ({taps:.1f} in {moves:.1f})", flush=True)
    return taps / moves


def main() -> int:
    parser = argparse.ArgumentParser(description="Count the taps that a move takes.")
    parser.add_argument("--games", type=int, default=100, help="for each game and player (default: 100)")
    args = parser.parse_args()
    missed = False
    for variant, target in TARGETS.items():
        print(variant.key)
        deals = proven_deals(variant, args.games)
        times: list[float] = []
        every_game = []
        for player in (careful, eager, aimless, hinted):
            games = [play(deal, player, random.Random(at), times) for at, deal in enumerate(deals)]
            report(player.__name__, games)
            every_game += games
        missed |= report("together", every_game) > target
        median, worst = 1e6 * statistics.median(times), 1e3 * max(times)
        print(f"  looking for Finish: median {median:.0f} µs, worst {worst:.1f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
