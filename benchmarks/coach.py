"""Check the coach's marks against players of known skill, and time it. Exits with 1 on a missed target.

python -m benchmarks.coach [--deals N] [GAME ...]

Times are CPU seconds, but for the queue's, which are waits. See docs/coach.md.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import psutil

from benchmarks.solver import shuffles
from bot.play.base.worker import Size, Worker
from bot.play.deals.starters import starter_deals
from bot.play.game.coach import HINT_SECONDS, REVIEW_SECONDS
from rules.autoplay import forced_moves
from rules.moves import Line
from rules.position import Outcome, Position
from rules.solver import solve
from rules.solver.coach.hinting import find_tip
from rules.solver.coach.marks import Mark
from rules.solver.coach.study import study_game
from rules.solver.grading import Difficulty
from rules.solver.review import find_turning_point
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import VARIANTS, Variant

LEAST_SOUND = 0.9
MOST_REVIEW_SECONDS = 3
CROWD = 40

Deals = list[tuple[Position, Line]]


def at_random(position: Position, seed: int) -> Line:
    chance, line = random.Random(seed), []
    while legal := position.legal_moves():
        line.append(chance.choice(forced_moves(position)[:1] or legal))
        position = position.play(line[-1])
    return tuple(line)


PLAYERS: dict[str, Callable[[Position, int], Line]] = {
    "the Sphinx, another seed": lambda start, seed: play_blind(start, Strength.MASTER, seed),
    "a beginner": lambda start, seed: play_blind(start, Strength.GENTLE, seed),
    "random": at_random,
}


def proven_deals(variant: Variant, count: int) -> Deals:
    """Return deals such as players get: the shipped medium and hard ones, each with its win."""
    deals = [deal for grade in (Difficulty.MEDIUM, Difficulty.HARD) for deal in starter_deals(variant, grade)]
    chosen = random.Random(0).sample(deals, min(count, len(deals)))
    return [(Position.deal(variant, deal.deck), deal.solution) for deal in chosen]


def reviews(deals: Deals) -> bool:
    shares, times = [], []
    for name, player in PLAYERS.items():
        marks: Counter[str] = Counter()
        losses = excused = 0
        for seed, (start, win) in enumerate(deals, 100):
            moves = player(start, seed)
            lost, began = start.play_all(moves).outcome is Outcome.LOST, time.process_time()
            study = study_game(start, moves)
            if lost:
                find_turning_point(start, moves, win, REVIEW_SECONDS)
            else:
                solve(start, REVIEW_SECONDS, shortest=True)
            times.append(time.process_time() - began)
            marks.update(study.marks.replace(Mark.NO_CHOICE, ""))
            losses, excused = losses + lost, excused + study.unlucky
        shares.append(marks[Mark.SOUND] / marks.total())
        print(
            f"  {name}: {shares[-1]:.1%} of {marks.total()} choices sound,"
            f" {marks[Mark.MISTAKE] / len(deals):.1f} mistakes a game, {excused} of {losses} losses unlucky"
        )
    print(f"  a review: median {statistics.median(times):.2f} s, at most {max(times):.2f} s", flush=True)
    return shares[0] >= LEAST_SOUND and shares[-1] < shares[0] - 0.05 and max(times) <= MOST_REVIEW_SECONDS


def hints(deals: Deals) -> bool:
    times, peeks, wins = [], 0, 0
    for start, win in deals:
        played: Line = ()
        while (position := start.play_all(played)).legal_moves():
            began = time.process_time()
            tip = find_tip(start, played, (win,), HINT_SECONDS)
            times.append(time.process_time() - began)
            peeks += tip.reason is None
            win = played + tip.win
            played += (tip.move, *forced_moves(position.play(tip.move)))
        wins += position.outcome is Outcome.WON
    print(f"  hints won {wins} of {len(deals)}; {peeks} of {len(times)} rested on face-down cards")
    print(f"  a hint: median {statistics.median(times):.3f} s, at most {max(times):.2f} s", flush=True)
    return wins == len(deals)


async def crowd(deals: Deals) -> None:
    """Half ask for a hint and half for a review, with the main process in a job of a minute."""
    worker = Worker()

    async def wait(player: int) -> float:
        start, win = deals[player % len(deals)]
        began = time.monotonic()
        if player % 2:
            await worker.run(partial(find_tip, start, (), (win,), HINT_SECONDS), player, size=Size.HINT)
        else:
            await worker.run(partial(study_game, start, win), player, size=Size.REVIEW)
        return time.monotonic() - began

    await wait(1)
    long_job = asyncio.create_task(worker.run(partial(time.sleep, 60)))
    await asyncio.sleep(0.1)
    print(f"Behind a long job, the first hint waits {await wait(1):.2f} s, the next {await wait(1):.2f} s")
    waits = await asyncio.gather(*map(wait, range(CROWD)))
    print(
        f"{CROWD} at once: the last hint in {max(waits[1::2]):.2f} s, the last review in {max(waits):.2f} s"
    )
    spare = max(psutil.Process().children(), key=lambda child: child.create_time()).memory_full_info()
    print(f"The spare process: {spare.rss / 1e6:.0f} MB resident, {spare.uss / 1e6:.0f} MB of it its own")
    long_job.cancel()
    worker.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["pyramid", "anubis"], metavar="GAME")
    parser.add_argument("--deals", type=int, default=40)
    arguments, met = parser.parse_args(), []
    for key in arguments.games:
        deals = proven_deals(VARIANTS[key], arguments.deals)
        find_tip(deals[0][0], (), (), HINT_SECONDS)  # Loads the kernels.
        print(f"{key}, {len(deals)} graded deals")
        met += [reviews(deals), hints(deals)]
        # The Sphinx chose the graded deals, so they flatter it.
        print(f"{key}, {arguments.deals} plain shuffles")
        plain = [(start, solve(start, 0.5).moves) for start in shuffles(VARIANTS[key], arguments.deals)]
        met.append(reviews(plain))
        if winnable := [deal for deal in plain if deal[1]]:
            met.append(hints(winnable))
    asyncio.run(crowd(proven_deals(VARIANTS["pyramid"], CROWD)))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
