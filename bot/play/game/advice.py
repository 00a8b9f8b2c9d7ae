"""Hints and reviews: what the solver can tell a player about their game."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from bot.play.base.background import Background
from bot.play.base.refusals import RefusalError, Why
from bot.play.base.worker import Worker
from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.play.game.hints import Hint
from bot.play.game.marking import Marking
from bot.play.game.modes import Action, Status
from bot.storage.store import Store
from rules.cards import write_cards
from rules.moves import Line, write_moves
from rules.solver import Verdict, solve
from rules.solver.deal import Deal
from rules.solver.review import TurningPoint, find_turning_point

HINT_SECONDS = 2.0
REVIEW_SECONDS = 4.0


class Advice:
    def __init__(self, store: Store, games: Games, worker: Worker, background: Background) -> None:
        self._store = store.games
        self._games = games
        self._worker = worker
        self._marking = Marking(store, games, worker, background)

    async def hint(self, game: Game) -> Game:
        """Return the game with a hint on it. One that finds nothing out leaves the game as it is stored."""
        game.require(Action.HINT)
        await self._games.touch(game)
        hint = await self._find_hint(game)
        # Read again: the solver has noted what it learned, and the player may have moved on meanwhile.
        game = await self._games.load(game.id, game.player_id, game.revision)
        if hint.verdict == Verdict.UNKNOWN:
            return replace(game, hint=hint)
        # As a revision of its own: of a hint and a move tapped together, one happens and the other does not.
        return await self._games.save(game.hinted(hint), with_help=True)

    async def mark_later(self, game: Game) -> None:
        """Have the choices of a finished game marked, with nobody waiting."""
        self._marking.later(game)

    async def marks(self, game: Game, player_id: int | None = None) -> str:
        """Return a `Mark` for each move, stored once it is known. `player_id` is whoever is waiting."""
        return await self._marking.marks(game, player_id)

    async def turning_point(self, game: Game) -> TurningPoint:
        """Return where a game that was not won went wrong. Under an embargo: move numbers only."""
        game.require(Action.REVIEW)
        point = await self._turning_point(game)
        if not game.allows(Action.REVEAL):
            return replace(point, line=(), hidden_cards_mattered=False)
        if point.line:
            await self.spoil(game.player_id, game.deal)
        return point

    async def shortest_win(self, game: Game) -> tuple[Line, bool]:
        """Search for a shorter win than any known, the player's own included; say if it is the shortest."""
        game.require(Action.REVEAL)
        search = partial(solve, game.start, REVIEW_SECONDS / 2, shortest=True)
        result = await self._worker.run(search, game.player_id)
        best = await self._learn(game, result.moves or known_solution(game))
        if not best:
            if proved := result.verdict == Verdict.UNWINNABLE:
                await self._store.annotate(game.id, verdict=Verdict.UNWINNABLE)
            raise RefusalError(Why.CANNOT_BE_WON if proved else Why.NO_WIN_FOUND)
        return best, result.is_shortest

    async def solution(self, game: Game) -> Line:
        game.require(Action.REVEAL)
        solution = known_solution(game) or (await self.shortest_win(game))[0]
        await self.spoil(game.player_id, game.deal)
        return solution

    async def spoil(self, player_id: int, deal: Deal) -> None:
        """Note that a player is being shown a way through a deal: their later games of it are assisted."""
        await self._store.spoil(player_id, write_cards(deal.deck))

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
    return min(filter(None, (game.deal.solution, own)), key=len, default=())


def _closest_win(game: Game) -> Line:
    def shared_moves(line: Line) -> tuple[int, bool]:
        same = takewhile(lambda moves: moves[0] == moves[1], zip(line, game.played, strict=False))
        return len(list(same)), bool(line)

    return max(game.hint_line, game.deal.solution, key=shared_moves)
