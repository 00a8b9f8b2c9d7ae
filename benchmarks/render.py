"""What the pictures cost in time and bytes. Run: python -m benchmarks.render

Exits with 1 if a full Anubis frame misses its targets.
"""

import platform
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from math import inf
from statistics import mean
from typing import TypeVar

import PIL
from PIL import Image

from bot.render import render_board
from bot.render.layout import SIZE
from bot.render.png import recent_bands
from bot.render.replay import render_replay
from bot.render.themes import THEMES
from rules import VARIANTS, Position
from rules.moves import DRAW, Line
from rules.shuffle import shuffled_deck
from rules.variants import Variant

LEAST_SPEEDUP = 6
MOST_BYTES = 70_000
DEALS = 20
ROUNDS = 3  # Each side's best time for a board counts.

Result = TypeVar("Result")


def deal(variant: Variant, seed: int) -> Position:
    return Position.deal(variant, shuffled_deck(f"benchmark {seed}".encode(), variant.decks))


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Return CPU seconds, which other programs on the machine disturb least, and the result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def compare(title: str, boards: Sequence[Position], theme: str, *, reuse: bool) -> bool:
    """Time each board turn about with Pillow's default encoder, and return whether it meets the targets."""
    frames = [Image.open(BytesIO(render_board(board, theme))).convert("RGB") for board in boards]
    ours, defaults, sizes = [inf] * len(boards), [inf] * len(boards), []
    for _ in range(ROUNDS):
        recent_bands.clear()
        for at, (board, frame) in enumerate(zip(boards, frames, strict=True)):
            if not reuse:
                recent_bands.clear()
            seconds, png = timed(partial(render_board, board, theme))
            sizes.append(len(png))
            ours[at] = min(ours[at], seconds)
            defaults[at] = min(defaults[at], timed(partial(frame.save, BytesIO(), "PNG"))[0])
    speedup = mean(defaults) / mean(ours)
    print(
        f"  {title}: {mean(ours) * 1000:.1f} ms against {mean(defaults) * 1000:.1f} ms as a default RGB PNG, "
        f"{speedup:.1f}x; at most {max(sizes) / 1000:.1f} KB"
    )
    return speedup >= LEAST_SPEEDUP and max(sizes) <= MOST_BYTES


def measure_boards(theme: str) -> bool:
    dealt = (deal(VARIANTS["anubis"], seed).play(DRAW) for seed in range(10 * DEALS))
    full = [board for board in dealt if board.score == 45 and all(board.wastes)][:DEALS]
    game = [full[0]]
    while moves := game[-1].legal_moves():
        game.append(game[-1].play(moves[0]))

    print(f"{theme}: first frame {timed(partial(render_board, full[0], theme))[0] * 1000:.0f} ms")
    alone = compare("Full Anubis boards, every band compressed", full, theme, reuse=False)
    in_play = compare("One Anubis game, turn by turn", game, theme, reuse=True)
    return alone and in_play


def slow_game(position: Position) -> Line:
    """Draw through every pass but the last, then take whatever can be taken."""
    moves = []
    while legal := position.legal_moves():
        moves.append(legal[0] if position.pass_number == position.variant.passes else legal[-1])
        position = position.play(moves[-1])
    return tuple(moves)


def measure_replay(variant: Variant) -> None:
    starts = (deal(variant, seed) for seed in range(200))
    start = max(starts, key=lambda start: len(slow_game(start)))
    moves = slow_game(start)
    seconds, gif = timed(partial(render_replay, start, moves))
    print(f"Replay of {variant.name}, {len(moves)} moves: {len(gif) / 1e6:.2f} MB in {seconds:.1f} s")


def main() -> int:
    print(f"{SIZE[0]}x{SIZE[1]} px, Python {platform.python_version()}, Pillow {PIL.__version__}")
    met = [measure_boards(theme) for theme in THEMES]
    for key in ("anubis", "double-pyramid"):
        measure_replay(VARIANTS[key].with_house_rules(passes=3))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
