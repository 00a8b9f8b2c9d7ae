"""A saved game, with everything that follows from its cards and moves."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Self

from cachetools import LRUCache

from bot.play.game.lessons import LESSON
from bot.storage.records import Result, SavedGame
from rules import VARIANTS, Move, Position
from rules.cards import read_cards
from rules.moves import Line, read_moves, write_moves
from rules.variants import Variant

WIN_POINTS = 10
PAR_POINTS = 5

# Spares a tap the replay of its whole game. Keyed by content, so an entry cannot go stale.
_positions: LRUCache[tuple[Variant, str, str], Position] = LRUCache(maxsize=512)


class Status(StrEnum):
    """The values of `Outcome`, and one more."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave-up"


@dataclass(frozen=True, kw_only=True)
class Game(SavedGame):
    day_closed: bool = False
    """Whether this is a ranked game whose day had closed when it was loaded."""

    @classmethod
    def of(cls, saved: SavedGame, now: datetime) -> Self:
        return cls(**vars(saved), day_closed=saved.closes_at is not None and saved.closes_at <= now)

    @property
    def is_lesson(self) -> bool:
        return self.key == LESSON.key

    @property
    def ranked(self) -> bool:
        return self.closes_at is not None

    @property
    def secret(self) -> bool:
        """Whether others may still play these cards for a rank."""
        return self.ranked and not self.day_closed

    @property
    def over(self) -> bool:
        return self.status != Status.PLAYING or self.day_closed

    @cached_property
    def variant(self) -> Variant:
        return replace(LESSON if self.is_lesson else VARIANTS[self.key], rows=self.rows, passes=self.passes)

    @cached_property
    def played(self) -> Line:
        return read_moves(self.moves)

    @property
    def start(self) -> Position:
        return Position.lay_out(self.variant, read_cards(self.deck))

    @cached_property
    def position(self) -> Position:
        key = self.variant, self.deck, self.moves
        if key not in _positions:
            _positions[key] = self.start.play_all(self.played)
        return _positions[key]

    @property
    def result(self) -> Result:
        position, moves, won = self.position, len(self.played), self.status == Status.WON
        points = self.variant.pyramid_size - position.score
        if won:
            points += WIN_POINTS + (PAR_POINTS if self.par is not None and moves <= self.par else 0)
        return Result(self.status != Status.PLAYING, won, position.score, position.cards_left, moves, points)

    def after(self, move: Move) -> Self:
        """Return the next revision, or raise `IllegalMoveError`."""
        position, moves = self.position.play(move), write_moves((*self.played, move))
        _positions.pop((self.variant, self.deck, self.moves), None)
        _positions[self.variant, self.deck, moves] = position
        return replace(self, moves=moves, status=position.outcome.value, revision=self.revision + 1)

    def back_to(self, move_count: int) -> Self:
        moves = write_moves(self.played[:move_count])
        return replace(
            self, moves=moves, status=Status.PLAYING.value, revision=self.revision + 1, assisted=True
        )

    def given_up(self) -> Self:
        return replace(self, status=Status.GAVE_UP.value, revision=self.revision + 1)
