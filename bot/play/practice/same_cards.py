"""Playing the cards of somebody's finished public game, and comparing how it went. Nothing is rated."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import auto
from typing import NamedTuple

from bot.play.base.live import LiveMessages
from bot.play.base.refusals import Cause, RefusalError
from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.play.practice.practice import Practice, PracticeMode, Seat
from bot.storage.same_cards import SameCardsStore
from bot.storage.store import Store

SAME_CARDS = "same cards"


class SameCardsWhy(Cause):
    NOT_ON_OFFER = auto()


class Circle(NamedTuple):
    """A game as one channel has seen it. Another channel never learns who played its cards here."""

    game_id: str
    channel_id: int

    def __str__(self) -> str:
        return f"{self.game_id} {self.channel_id}"

    @classmethod
    def parse(cls, text: str) -> "Circle":
        game_id, channel_id = text.split()
        return cls(game_id, int(channel_id))


class Entry(NamedTuple):
    name: str
    game: Game


class SameCards:
    def __init__(self, store: Store, games: Games, practice: Practice, live: LiveMessages) -> None:
        self._store = SameCardsStore(store.database)
        self._games = games
        self._practice = practice
        self._live = live
        practice.mode.listeners.append(self._redraw)

    async def offered(self, game_id: str) -> Game:
        game = await self._games.find(game_id)
        if not offers_its_cards(game):
            raise RefusalError(SameCardsWhy.NOT_ON_OFFER)
        return game

    async def join(self, circle: Circle, seat: Seat, name: str, server_id: int | None) -> Game:
        """Return the player's one game in a circle, starting it if they have none."""
        for entry in await self.entries(circle):
            if entry.game.player_id == seat.player_id:
                return entry.game
        game = await self._practice.follow(seat, await self.offered(circle.game_id))
        await self._store.join(str(circle), seat.player_id, game.id, name, server_id)
        await self._redraw(game)
        return game

    async def found(self, circle: Circle, first: Game, name: str, server_id: int | None) -> bool:
        """Put the first player in a circle, and say whether that began it."""
        return await self._store.join(str(circle), first.player_id, first.id, name, server_id)

    async def entries(self, circle: Circle) -> list[Entry]:
        """Return the first player, then the finished games from the best, then those still in play."""
        entries = [
            Entry(name, self._games.read(saved)) for name, saved in await self._store.games(str(circle))
        ]

        def order(entry: Entry) -> tuple[object, ...]:
            game = entry.game
            standing = (-game.points, len(game.played)) if game.over else ()
            return game.id != circle.game_id, not game.over, standing, entry.name.casefold()

        return sorted(entries, key=order)

    async def _redraw(self, game: Game) -> None:
        await self._live.mark_stale(SAME_CARDS, await self._store.circles_of(game_id=game.id))

    @asynccontextmanager
    async def erasing(self, player_id: int) -> AsyncIterator[None]:
        """Take a player's name off the tables once they have been erased."""
        circles = await self._store.circles_of(player_id=player_id)
        yield
        await self._live.mark_stale(SAME_CARDS, circles)


def offers_its_cards(game: Game) -> bool:
    return game.mode.key == PracticeMode.key and game.over and not game.private
