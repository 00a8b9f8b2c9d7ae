"""Hints and reviews: what the solver can tell a player about their game."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from bot.play.base.refusals import RefusalError
from bot.play.base.worker import Worker
from bot.play.game.game import Game, Status
from bot.play.game.modes import Action, allows, require
from bot.storage.store import Store
from rules import Move
from rules.moves import Line, read_moves, write_moves
from rules.solver import Verdict, solve
from rules.solver.review import TurningPoint, find_turning_point

HINT_SECONDS = 2.0
REVIEW_SECONDS = 4.0


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: Move | None = None
    """With `winnable`: the next move of a winning line."""
    last_winnable: int | None = None
    """With `unwinnable`: after how many moves the game is proved to have been winnable still."""
    never_winnable: bool = False


class Advice:
    def __init__(self, store: Store, worker: Worker) -> None:
        self._store = store.games
        self._worker = worker

    async def hint(self, game: Game) -> Hint:
        require(game, Action.HINT)
        hint = await self._find_hint(game)
        if hint.verdict != Verdict.UNKNOWN:
            await self._store.annotate(game.id, assisted=True)
        return hint

    async def turning_point(self, game: Game) -> TurningPoint:
        """Return where a game that was not won went wrong. While its day is open: move numbers only."""
        require(game, Action.REVIEW)
        point = await self._turning_point(game)
        return point if allows(game, Action.REVEAL) else replace(point, line=(), hidden_cards_mattered=False)

    async def shortest_win(self, game: Game) -> tuple[Line, bool]:
        """Search for a shorter win than any known, the player's own included; say if it is the shortest."""
        require(game, Action.REVEAL)
        search = partial(solve, game.start, REVIEW_SECONDS / 2, shortest=True)
        result = await self._worker.run(search, game.player_id)
        best = await self._learn(game, result.moves or known_solution(game))
        if not best:
            if proved := result.verdict == Verdict.UNWINNABLE:
                await self._store.annotate(game.id, verdict=Verdict.UNWINNABLE)
            raise RefusalError(
                "This deal cannot be won." if proved else "The solver found no win in its time."
            )
        return best, result.is_shortest

    async def solution(self, game: Game) -> Line:
        require(game, Action.REVEAL)
        return known_solution(game) or (await self.shortest_win(game))[0]

    async def _find_hint(self, game: Game) -> Hint:
        # Hints stay on one stored line for as long as the player does, so they never lose a win they had.
        played, line = game.played, _closest_win(game)
        if line and line[: len(played)] == played:
            return Hint(Verdict.WINNABLE, line[len(played)])
        result = await self._worker.run(partial(solve, game.position, HINT_SECONDS), game.player_id)
        if result.verdict == Verdict.WINNABLE:
            await self._learn(game, played + tuple(result.moves), follow=True)
            return Hint(Verdict.WINNABLE, result.moves[0])
        if result.verdict == Verdict.UNKNOWN:
            return Hint(Verdict.UNKNOWN)
        point = await self._turning_point(game)
        return Hint(
            Verdict.UNWINNABLE, last_winnable=point.last_winnable, never_winnable=point.first_dead == 0
        )

    async def _turning_point(self, game: Game) -> TurningPoint:
        search = partial(find_turning_point, game.start, game.played, _closest_win(game), REVIEW_SECONDS)
        point = await self._worker.run(search, game.player_id)
        await self._learn(game, point.line, follow=True)
        if point.first_dead == 0:
            await self._store.annotate(game.id, verdict=Verdict.UNWINNABLE)
        return point

    async def _learn(self, game: Game, win: Line, *, follow: bool = False) -> Line:
        """Keep a win from the deal, if there is one, and return the shortest known."""
        best = min(filter(None, (known_solution(game), win)), key=len, default=())
        if win:
            notes = {"hint_line": write_moves(win)} if follow else {}
            await self._store.annotate(game.id, verdict=Verdict.WINNABLE, solution=write_moves(best), **notes)
        return best


def known_solution(game: Game) -> Line:
    """Return the shortest win known without a search, or no moves."""
    own = game.played if game.status == Status.WON else ()
    return min(filter(None, (read_moves(game.solution), own)), key=len, default=())


def _closest_win(game: Game) -> Line:
    def shared_moves(line: Line) -> tuple[int, bool]:
        same = takewhile(lambda moves: moves[0] == moves[1], zip(line, game.played, strict=False))
        return len(list(same)), bool(line)

    return max(read_moves(game.hint_line), read_moves(game.solution), key=shared_moves)
