"""Having each choice of a game marked by the judge, which works in the worker and which no tap waits for.

Choices are judged while a game is in play, and remembered by position, since the players of a daily meet the
same positions. Marks are stored only once a game is over, so none can show earlier. The judge always gives
the same answer, so a restart loses only work.
"""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice

from cachetools import LRUCache

from bot.play.base.background import Background
from bot.play.base.jobs import Jobs
from bot.play.base.outbox import Outbox
from bot.play.base.solver_process import WorkerError
from bot.play.base.worker import Size, Worker
from bot.play.game.game import Game
from bot.storage.outbox.errands import Marking
from bot.storage.store import Store
from rules import Move, Position
from rules.solver.coach.marks import JUDGE, Judgement, Mark, is_choice
from rules.solver.coach.study import Step, judge_steps

ENDING = "ending"
"""The kind of errand that completes an ending once its game is marked. Its subject is the game's id."""
THE_ENDING = Marking(ENDING)
JUDGING = "judging"
"""The job that looks for dailies whose marks are missing."""

MOST_WAITING = 5000
# With this few cards in the pyramid, the next tap may win.
_NEAR_THE_END = 6
# Few enough that a hint which is asked for meanwhile hardly waits.
_STEPS_AT_ONCE = 8

log = logging.getLogger(__name__)

# By the hash of a `Step`. Holding the positions themselves would take twenty times the memory.
_judged: LRUCache[int, Judgement] = LRUCache(maxsize=50_000)


class Marker:
    def __init__(
        self, store: Store, worker: Worker, background: Background, jobs: Jobs, outbox: Outbox
    ) -> None:
        self._store = store.games
        self._worker = worker
        self._background = background
        self._jobs = jobs
        self._outbox = outbox
        self._ahead: dict[int, Step] = {}
        self._awaited: dict[str, Game] = {}
        """Wins whose third star depends on their marks."""
        self._others: dict[str, Game] = {}

    def follow(self, game: Game) -> None:
        """Start on a revision that has just been saved."""
        self._worker.stay_ready()
        if game.over:
            if game.awaits_third_star or game.mode.ranks_by_marks:
                self.later(game)
        elif game.can_be_flawless:
            for step in islice(_steps_ahead(game), max(0, MOST_WAITING - len(self._ahead))):
                if (key := hash(step)) not in _judged:
                    self._ahead[key] = step
            if self._ahead:
                self._background.start("judging moves", self._judge_ahead)

    def later(self, game: Game) -> None:
        """Have a finished game marked. If too many wait it is skipped, until its marks are next needed."""
        queue = self._awaited if game.awaits_third_star else self._others
        if game.marks is None and len(queue) < MOST_WAITING:
            queue[game.id] = game
            name = "marking wins" if game.awaits_third_star else "marking games"
            self._background.start(name, partial(self._mark_all, queue))

    async def marked(self, game: Game, player_id: int | None = None, *, urgent: bool = False) -> Game:
        """Return a finished game with its marks, and store them. `player_id` is whoever is waiting."""
        if game.marks is not None:
            return game
        steps = _steps(game)
        known = {key: _judged[key] for key in map(hash, steps) if key in _judged}
        if missing := [step for step in steps if hash(step) not in known]:
            known |= await self._judge(missing, player_id, urgent=urgent or player_id is not None)
        game = _with_marks(game, [known[hash(step)] for step in steps])
        also = [*game.mode.marked_with(game), self._outbox.marking(THE_ENDING, about=game.id)]
        await self._store.keep_marks(game.revised(), also)
        return game

    async def _judge(self, steps: list[Step], player_id: int | None, *, urgent: bool) -> dict[int, Judgement]:
        size = Size.REVIEW if urgent else Size.LONG
        judgements = await self._worker.run(partial(judge_steps, steps), player_id, size=size, urgent=urgent)
        _judged.update(found := dict(zip(map(hash, steps), judgements, strict=True)))
        return found

    async def _judge_ahead(self) -> None:
        while self._ahead:
            steps = [self._ahead.pop(key) for key in list(islice(self._ahead, _STEPS_AT_ONCE))]
            if steps := [step for step in steps if hash(step) not in _judged]:
                await self._judge(steps, None, urgent=False)

    async def _mark_all(self, queue: dict[str, Game]) -> None:
        while queue:
            game = queue.pop(next(iter(queue)))
            try:
                await self.marked(game, urgent=game.awaits_third_star)
            except WorkerError:
                log.exception("Could not mark the game %s", game.id)
                self._jobs.wake(JUDGING)


def with_known_marks(game: Game) -> Game:
    """Give a win its marks if every choice has been judged already, so that its ending is whole at once."""
    if not game.awaits_third_star:
        return game
    judgements = []
    for step in reversed(_steps(game)):
        known = _judged.get(hash(step))
        if known is None and is_choice(step.position, step.move):
            return game
        judgements.append(known or Judgement(Mark.NO_CHOICE))
    return _with_marks(game, judgements[::-1])


def _with_marks(game: Game, judgements: Sequence[Judgement]) -> Game:
    better = tuple(each.better for each in judgements if each.better)
    return replace(game, marks="".join(each.mark for each in judgements), better=better)


def _steps(game: Game) -> list[Step]:
    return _paired(game, accumulate(game.played, Position.play, initial=game.start), game.played)


def _paired(game: Game, positions: Iterable[Position], moves: Iterable[Move]) -> list[Step]:
    return [Step(*each, game.judge or JUDGE) for each in zip(positions, moves, strict=False)]


def _steps_ahead(game: Game) -> list[Step]:
    """Return what is worth judging now: the last turn and, near the end, each move that may be the last.

    Most practice games are not won, and so need no marks. Theirs wait until a win is in sight.
    """
    near_the_end = game.position.score <= _NEAR_THE_END
    if not (near_the_end or game.mode.ranks_by_marks):
        return []
    steps = _paired(game, game.last_turn, game.played[game.before_last_action :])
    if not near_the_end:
        return steps
    if game.last_turn[0].score > _NEAR_THE_END:
        steps = _steps(game)
    return steps + _paired(game, [game.position] * len(game.moves_on_offer), game.moves_on_offer)
