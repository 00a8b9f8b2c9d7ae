"""The guided games' mode: one move on offer at each step, and nothing else to do."""

import contextlib
from collections.abc import Mapping, Sequence
from enum import auto
from typing import Any, ClassVar

from bot.play.base.refusals import Cause, RefusalError
from bot.play.game.actions import Action
from bot.play.game.game import Game, Mode
from bot.play.game.games import Games, StaleBoardError
from bot.play.practice.practice import Practice, Request, Seat
from bot.play.practice.scripts import SCRIPTS, Script
from rules import Move
from rules.variants import Variant

_BY_KEY = {script.deal.variant.key: script for script in SCRIPTS.values()}


class LessonWhy(Cause):
    NOT_PART_OF_IT = auto()
    ONE_STEP_AT_A_TIME = auto()


class LessonMode(Mode):
    key = "lesson"
    autoplays = False
    forbids: ClassVar = {action: LessonWhy.NOT_PART_OF_IT for action in Action if action is not Action.MOVE}

    def variant(self, key: str, house_rules: Mapping[str, Any]) -> Variant:
        return _BY_KEY[key].deal.variant

    def moves(self, game: Game) -> Sequence[Move]:
        return (script_of(game).steps[len(game.played)].move,)

    def refusal_of(self, move: Move) -> RefusalError:
        return RefusalError(LessonWhy.ONE_STEP_AT_A_TIME)


class Lessons:
    def __init__(self, games: Games, practice: Practice) -> None:
        self._games = games
        self._practice = practice
        self._mode = LessonMode()
        games.add_mode(self._mode)

    async def start(self, player_id: int, key: str, origin: str | None) -> Game:
        """Start the lesson of a game. `origin` is the game to go back to afterwards."""
        await self._drop_lessons(player_id)
        return await self._games.add(
            Game.new(self._mode, SCRIPTS[key].deal, player_id, private=True, origin=origin)
        )

    async def leave(self, seat: Seat, key: str, origin: str | None) -> Game:
        """Go on to a full game: the one left for the lesson, or else one of the game that it taught."""
        waiting = await self._drop_lessons(seat.player_id)
        interrupted = [game for game in waiting if game.id == origin]
        of_that_game = [game for game in waiting[:1] if game.key == key and not game.mode.ranked]
        if game := next(iter(interrupted + of_that_game), None):
            await self._games.touch(game)
            return game
        return await self._practice.start(seat, Request(key))

    async def _drop_lessons(self, player_id: int) -> list[Game]:
        """Return the unfinished games that remain."""
        games = await self._games.unfinished(player_id)
        for lesson in (game for game in games if game.mode is self._mode):
            with contextlib.suppress(StaleBoardError):
                await self._games.save(lesson.given_up())
        return [game for game in games if game.mode is not self._mode]


def script_of(lesson: Game) -> Script:
    return _BY_KEY[lesson.key]
