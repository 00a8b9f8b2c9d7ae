"""What the pictures cost in time, bytes and memory. Run: python -m benchmarks.render [CHECKOUT]

CHECKOUT is the folder of another version, whose boards are measured turn about with these.
Exits with 1 if a full Anubis frame misses its targets.
"""

import argparse
import multiprocessing
import platform
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from typing import TYPE_CHECKING, TypeVar

import PIL
from PIL import Image

# The project is imported inside functions, so that a worker can first choose whose code it runs.
if TYPE_CHECKING:
    from rules import Position

LEAST_SPEEDUP = 15
MOST_BYTES = 70_000
BOARDS = 60  # More than a cache of recent frames would hold.
GAMES = 500
ROUNDS = 3
TURNS = 6

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Return CPU milliseconds, which other programs on the machine disturb least, and the result."""
    start = time.process_time()
    result = work()
    return (time.process_time() - start) * 1000, result


def deal(key: str, seed: int, **house_rules: int) -> "Position":
    from rules import VARIANTS, Position
    from rules.shuffle import shuffled_deck

    variant = VARIANTS[key].with_house_rules(**house_rules)
    return Position.deal(variant, shuffled_deck(f"benchmark {seed}".encode(), variant.decks))


def played(position: "Position", moves: int, chance: random.Random) -> "Position":
    for _ in range(moves):
        if legal := position.legal_moves():
            position = position.play(chance.choice(legal))
    return position


def in_mixed_themes(boards: list["Position"]) -> list[tuple[float, bytes]]:
    from bot.render import render_board

    # Their module is internal, and is elsewhere in an older checkout.
    paint = "bot.render.paint" if find_spec("bot.render.paint") else "bot.render"
    themes = list(import_module(f"{paint}.themes").THEMES)
    return [
        timed(partial(render_board, board, themes[at % len(themes)], four_colour=at % 4 == 0))
        for at, board in enumerate(boards)
    ]


def full_frames(round_: int) -> tuple[float, float, float, int]:
    """Return our time, Pillow's time, and the mean and largest size of a file.

    Every card of the pyramid is there, and each waste is six draws deep.
    """
    from rules.moves import DRAW

    dealt = (deal("anubis", round_ * 1000 + seed).play_all([DRAW] * 6) for seed in range(10 * BOARDS))
    boards = [each for each in dealt if each.score == 45][:BOARDS]
    pngs = [png for _, png in in_mixed_themes(boards)]
    frames = [Image.open(BytesIO(png)).convert("RGB") for png in pngs[: 2 * TURNS]]
    ours, defaults = [], []
    # Short turns, so that a busy spell on the machine slows both sides alike.
    for turn in range(TURNS):
        ours.append(mean(milliseconds for milliseconds, _ in in_mixed_themes(boards)))
        defaults += [timed(partial(frame.save, BytesIO(), "PNG"))[0] for frame in frames[turn::TURNS]]
    return mean(ours), mean(defaults), mean(map(len, pngs)), max(map(len, pngs))


def games_in_play(round_: int) -> float:
    chance = random.Random(round_)
    deals = (deal(("pyramid", "anubis")[seed % 2], seed) for seed in range(GAMES))
    boards = [played(start, chance.randrange(50), chance) for start in deals]
    return mean(milliseconds for milliseconds, _ in in_mixed_themes(boards))


def use(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))


def compare(checkouts: list[Path]) -> bool:
    """Print the median round of each, and return whether the first meets the targets."""
    spawn = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        workers = [stack.enter_context(ProcessPoolExecutor(1, spawn, use, (each,))) for each in checkouts]
        rounds = [
            [(*one.submit(full_frames, n).result(), one.submit(games_in_play, n).result()) for one in workers]
            for n in range(ROUNDS + 1)
        ][1:]  # The first fills the caches.
    met = []
    for checkout, results in zip(checkouts, zip(*rounds, strict=True), strict=True):
        ours, default, size, _, in_play = map(median, zip(*results, strict=True))
        speedup, largest = median(each[1] / each[0] for each in results), max(each[3] for each in results)
        print(
            f"{checkout}\n  Full Anubis frame: {ours:.2f} ms against {default:.1f} ms as a default RGB PNG, "
            f"{speedup:.1f}x; {size / 1000:.1f} KB, at most {largest / 1000:.1f} KB\n"
            f"  A frame of {GAMES} games in play: {in_play:.2f} ms"
        )
        met.append(speedup >= LEAST_SPEEDUP and largest <= MOST_BYTES)
    return met[0]


def measure_memory() -> None:
    from bot.language import speaking
    from bot.language.catalogues import ENGLISH, LOCALES
    from bot.render import render_board
    from bot.render.paint.sprites import drawings, texts
    from rules.variants import VARIANTS

    print(f"First frame: {timed(partial(render_board, deal('anubis', 0)))[0]:.0f} ms")
    languages = [ENGLISH] + [file.name[:-3] for file in LOCALES.iterdir() if file.name.endswith(".po")]
    chance = random.Random(0)
    for keys in (("pyramid", "anubis"), tuple(VARIANTS)):
        for language in languages:
            starts = (deal(key, seed) for key in keys for seed in range(GAMES // len(keys)))
            with speaking(language):
                in_mixed_themes([played(start, chance.randrange(90), chance) for start in starts])
        print(
            f"Sprites for {len(keys)} games in {', '.join(languages)} and every theme: "
            f"{drawings.currsize / 1e6:.1f} of {drawings.maxsize / 1e6:.0f} MB, "
            f"and {texts.currsize / 1e6:.1f} of {texts.maxsize / 1e6:.0f} MB for words"
        )


def measure_racing() -> None:
    """Draw the same boards with and without rivals, as for 20 races of 8 whose points keep changing."""
    from bot.render import render_board
    from bot.render.races.rivals import Rivals, render_racing_board
    from bot.render.races.tiles import Tile

    chance, plain, racing = random.Random(2), [], []
    for seed in range((ROUNDS + 1) * GAMES):
        board = played(deal(("pyramid", "anubis")[seed % 2], seed), chance.randrange(50), chance)
        names = (f"Racer {chance.randrange(160)}" for _ in range(3))
        lanes = [Tile(1, name, points=chance.randrange(120), place=chance.randint(1, 8)) for name in names]
        notes = "Deal 2 of 3", f"{chance.randint(2, 8)} minutes left"
        rivals = Rivals(lanes, lanes[-1], f"{lanes[-1].place}th of 8", 144, True, notes)
        frames = [(plain, partial(render_board, board, "nile"))]
        frames += [(racing, partial(render_racing_board, rivals, board, "nile"))]
        # Whichever comes second finds the cards in the processor's cache.
        for times, draw in chance.sample(frames, 2):
            times.append(timed(draw)[0])
    print(
        f"A racer's frame: {mean(racing[GAMES:]):.2f} ms against {mean(plain[GAMES:]):.2f} ms without rivals"
    )


def measure_replay() -> None:
    """Draw through every pass but the last, then take whatever can be taken."""
    from bot.render.board.replay import render_replay

    start = position = deal("anubis", 0, passes=3)
    moves = []
    while legal := position.legal_moves():
        moves.append(legal[0] if position.pass_number == 3 else legal[-1])
        position = position.play(moves[-1])
    milliseconds, gif = timed(partial(render_replay, start, tuple(moves)))
    print(f"Replay of Anubis, {len(moves)} moves: {len(gif) / 1e6:.2f} MB in {milliseconds / 1000:.1f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the pictures.")
    parser.add_argument("checkout", nargs="?", type=Path, help="another version, to measure beside this one")
    other = parser.parse_args().checkout
    if other and not (other / "bot" / "render").is_dir():
        parser.error(f"{other} is not a checkout of this project")
    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}")
    met = compare([Path(__file__).parents[1], *([other.resolve()] if other else [])])
    measure_memory()
    measure_racing()
    measure_replay()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
