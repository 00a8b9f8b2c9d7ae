"""What happened between a tap and the board that answers it."""

from collections.abc import Iterator
from itertools import groupby

from bot.chat.core.cards import move_label
from bot.chat.core.words import listed
from bot.chat.views.fitting import SMALL, SMALL_LINE, height_of
from bot.language import _, ngettext
from bot.play.game.game import Game
from rules import Move, Position
from rules.cards import Card
from rules.moves import Place


def cards_taken(before: Game | None, game: Game) -> list[tuple[Place, Card]]:
    return [taken for _position, _move, after in _steps(before, game) for taken in after.taken]


def played_for_you(before: Game | None, game: Game) -> str | None:
    """Name the moves that followed the player's own, or count them if they are many."""
    labels = [move_label(position, move) for position, move, _after in _steps(before, game)][1:]
    if not labels:
        return None
    runs = ((label, len(list(run))) for label, run in groupby(labels))
    moves = listed(label if count == 1 else f"{label} ×{count}" for label, count in runs)
    named = SMALL + _("Played for you: {moves}", moves=moves)
    if height_of(named) <= 2 * SMALL_LINE:
        return named
    return SMALL + ngettext("Played for you: {count} move", "Played for you: {count} moves", len(labels))


def _steps(before: Game | None, game: Game) -> Iterator[tuple[Position, Move, Position]]:
    if before and game.trail:
        yield from zip(game.trail, game.played[len(before.played) :], game.trail[1:], strict=False)
