"""What the pictures cost in time and bytes. Run: python benchmarks/render.py

Exits with 1 if a full Anubis frame misses its targets.
"""

import platform
import sys
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from statistics import median
from typing import TypeVar

import PIL
from PIL import Image

from bot.render import render_board
from bot.render.layout import SIZE
from bot.render.replay import render_replay
from bot.render.themes import THEMES
from rules import VARIANTS, Position
from rules.moves import DRAW, Line
from rules.shuffle import shuffled_deck
from rules.variants import Variant

LEAST_SPEEDUP = 6
MOST_BYTES = 70_000
DEALS = 30

Result = TypeVar("Result")


def deal(variant: Variant, seed: int) -> Position:
    return Position.deal(variant, shuffled_deck(f"benchmark {seed}".encode(), variant.decks))


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Return CPU seconds, which other programs on the machine disturb least, and the result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def full_frames(theme: str) -> bool:
    """Time Anubis boards with all 45 cards and three wastes, turn about with Pillow's default encoder."""
    dealt = (deal(VARIANTS["anubis"], seed).play(DRAW) for seed in range(10 * DEALS))
    boards = [board for board in dealt if board.score == 45 and all(board.wastes)][:DEALS]
    first, _ = timed(partial(render_board, boards[0], theme))
    frames = [Image.open(BytesIO(render_board(board, theme))).convert("RGB") for board in boards]
    ours, defaults, sizes = [], [], []
    for board, frame in zip(boards, frames, strict=True):
        seconds, png = timed(partial(render_board, board, theme))
        ours.append(seconds)
        sizes.append(len(png))
        defaults.append(timed(partial(frame.save, BytesIO(), "PNG"))[0])
    speedup = median(defaults) / median(ours)
    print(
        f"{theme:9} frame {median(ours) * 1000:.1f} ms, default RGB PNG {median(defaults) * 1000:.1f} ms: "
        f"{speedup:.1f}x; at most {max(sizes) / 1000:.1f} KB; first frame {first * 1000:.0f} ms"
    )
    return speedup >= LEAST_SPEEDUP and max(sizes) <= MOST_BYTES


def slow_game(position: Position) -> Line:
    """Draw through every pass but the last, then take whatever can be taken."""
    moves = []
    while legal := position.legal_moves():
        moves.append(legal[0] if position.pass_number == position.variant.passes else legal[-1])
        position = position.play(moves[-1])
    return tuple(moves)


def replay(variant: Variant) -> None:
    starts = (deal(variant, seed) for seed in range(200))
    start = max(starts, key=lambda start: len(slow_game(start)))
    moves = slow_game(start)
    seconds, gif = timed(partial(render_replay, start, moves))
    print(f"Replay of {variant.name}, {len(moves)} moves: {len(gif) / 1e6:.2f} MB in {seconds:.1f} s")


def main() -> int:
    print(f"{SIZE[0]}x{SIZE[1]} px, Python {platform.python_version()}, Pillow {PIL.__version__}")
    met = [full_frames(theme) for theme in THEMES]
    for key in ("anubis", "double-pyramid"):
        replay(VARIANTS[key].with_house_rules(passes=3))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
