"""Whoever is shown a way through a deal has had help with it, and their games of it are assisted."""

from datetime import date
from typing import NamedTuple

from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.storage.store import Store
from rules.cards import write_cards
from rules.moves import Line
from rules.solver.deal import Deal


class Onlooker(NamedTuple):
    player_id: int
    insists: bool = False
    """Whether they have been warned, and want to see it anyway."""


class Recording(NamedTuple):
    deal: Deal
    moves: Line
    counts_as_help: bool = True


class WouldAssistError(Exception):
    """Nothing was shown, since the player may still want to play these cards unaided."""

    def __init__(self, deal: Deal, game: Game | None, day: date | None) -> None:
        """`game` is theirs of the deal, if one is in play. `day` names the deal, if it is a past daily."""
        super().__init__(deal.code)
        self.deal = deal
        self.game = game
        self.day = day


class Spoilers:
    def __init__(self, store: Store, games: Games) -> None:
        self._store = store.games
        self._games = games

    async def is_spoiled(self, player_id: int, deal: Deal) -> bool:
        return await self._store.is_spoiled(player_id, write_cards(deal.deck))

    async def reveal(
        self, to: Onlooker, deal: Deal, *, on_offer: bool = False, day: date | None = None
    ) -> None:
        """Note that a player sees a way through a deal, or raise `WouldAssistError` to warn them first.

        They are warned if they have an unaided game of it, or if its cards are `on_offer` where they tapped.
        """
        if not (to.insists or await self.is_spoiled(to.player_id, deal)):
            unfinished = await self._games.unfinished(to.player_id)
            game = next(
                (game for game in unfinished if game.deal.deck == deal.deck and not game.closes_at), None
            )
            if game or on_offer:
                raise WouldAssistError(deal, game, day)
        await self._store.spoil(to.player_id, write_cards(deal.deck))
