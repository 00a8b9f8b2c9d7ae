"""Marking the choices of finished games, for a player who waits or ahead of need."""

import contextlib
import logging
from functools import partial

from bot.play.base.background import Background
from bot.play.base.refusals import RefusalError
from bot.play.base.solver_process import WorkerError
from bot.play.base.worker import Size, Worker
from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.storage.store import Store
from rules.solver.coach.marks import mark_game
from rules.solver.coach.study import Study, study_game

MOST_WAITING = 5000

log = logging.getLogger(__name__)


class Marker:
    def __init__(self, store: Store, games: Games, worker: Worker, background: Background) -> None:
        self._store = store.games
        self._games = games
        self._worker = worker
        self._background = background
        self._waiting: dict[str, None] = {}

    async def marks(self, game: Game, player_id: int | None = None) -> str:
        if game.marks is not None:
            return game.marks
        marks = await self._worker.run(partial(mark_game, game.start, game.played), player_id)
        await self._store.keep_marks(game.id, game.revision, marks)
        return marks

    async def study(self, game: Game) -> Study:
        work = partial(study_game, game.start, game.played, game.marks)
        study = await self._worker.run(work, game.player_id, size=Size.REVIEW)
        if study.marks != game.marks:
            await self._store.keep_marks(game.id, game.revision, study.marks)
        return study

    def later(self, game_id: str) -> None:
        """Queue a game to be marked in the background, one game at a time.

        If the queue is full the game is skipped, and is marked when somebody asks for its marks.
        """
        if len(self._waiting) < MOST_WAITING:
            self._waiting[game_id] = None
            self._background.start("marking games", self._mark_waiting)

    async def _mark_waiting(self) -> None:
        while self._waiting:
            game_id = next(iter(self._waiting))
            try:
                with contextlib.suppress(RefusalError):  # Erased meanwhile, or the bot is stopping.
                    await self.marks(await self._games.find(game_id))
            except WorkerError:
                log.exception("Could not mark the game %s", game_id)
            finally:
                del self._waiting[game_id]
