"""Playing a game that exists: moves, undo and giving up. Every change is saved before it is returned."""

from collections.abc import Callable

from bot.play.base.clock import Clock
from bot.play.base.refusals import NoGameError, NotYoursError, RefusalError
from bot.play.game.game import Game
from bot.play.game.lessons import STEPS
from bot.play.game.modes import Action, allows, require
from bot.storage.store import Store
from rules import IllegalMoveError, Move


class StaleBoardError(Exception):
    """The request was for an earlier moment of the game and did nothing. `game` is how it stands."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.id)
        self.game = game


class Games:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._games = store.games
        self._clock = clock

    async def load(self, game_id: str, player_id: int, revision: int | None = None) -> Game:
        """Return a player's own game, or raise `StaleBoardError` if it has left `revision` behind."""
        saved = await self._games.get(game_id)
        if saved is None:
            raise NoGameError("That game is no longer stored.")
        if saved.player_id != player_id:
            raise NotYoursError(saved.key)
        game = Game.of(saved, self._clock())
        if revision is not None and revision != game.revision:
            raise StaleBoardError(game)
        return game

    async def load_in_play(self, game_id: str, player_id: int, revision: int) -> Game:
        """As `load`, but a board is stale too if its day has closed since it was drawn."""
        game = await self.load(game_id, player_id, revision)
        if game.over:
            raise StaleBoardError(game)
        return game

    async def unfinished(self, player_id: int) -> list[Game]:
        """Return the games a player can still move in, the latest touched first."""
        now = self._clock()
        return [Game.of(saved, now) for saved in await self._games.unfinished(player_id, now)]

    async def latest(self, player_id: int, *, for_free_text: bool = False) -> Game:
        games = await self.unfinished(player_id)
        if not games:
            raise NoGameError("You have no game in progress.")
        # A move meant for another board could not be taken back.
        if for_free_text and games[0].ranked and len(games) > 1:
            raise RefusalError(
                "Your latest game is a ranked daily, and you have other unfinished games. "
                "To be sure of the game, pick the move from the list that /move offers."
            )
        return games[0]

    async def touch(self, game: Game) -> None:
        """Make this the game that `latest` returns."""
        await self._games.touch(game, self._clock())

    async def move(self, game: Game, move: Move) -> Game:
        require(game, Action.MOVE)
        if game.is_lesson and move not in moves_on_offer(game):
            raise RefusalError("The guided game goes one step at a time. Play the move its board shows.")
        try:
            return await self._save(game.after(move))
        except IllegalMoveError:
            raise RefusalError("That move is not possible here.") from None

    async def go_back(self, game: Game, move_count: int) -> Game:
        require(game, Action.UNDO)
        if not 0 <= move_count < len(game.played):
            raise RefusalError("There is no such move to go back to.")
        return await self._save(game.back_to(move_count))

    async def give_up(self, game: Game) -> Game:
        require(game, Action.GIVE_UP)
        return await self._save(game.given_up())

    async def give_up_older(self, player_id: int) -> int:
        """Give up every unfinished practice game but the latest, and return how many."""
        return await self._drop(player_id, lambda game: not game.ranked, keep=1)

    async def leave_lessons(self, player_id: int) -> None:
        await self._drop(player_id, lambda game: game.is_lesson, keep=0)

    async def _drop(self, player_id: int, which: Callable[[Game], bool], keep: int) -> int:
        games = list(filter(which, await self.unfinished(player_id)))[keep:]
        return sum([await self._games.save(game.given_up(), None, self._clock) for game in games])

    async def _save(self, game: Game) -> Game:
        if not await self._games.save(game, game.result if game.ranked else None, self._clock):
            raise StaleBoardError(await self.load(game.id, game.player_id))
        return game


def moves_on_offer(game: Game) -> tuple[Move, ...]:
    if not allows(game, Action.MOVE):
        return ()
    return (STEPS[len(game.played)].move,) if game.is_lesson else game.position.legal_moves()
