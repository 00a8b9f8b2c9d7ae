"""A player's preferences, and their right to see and erase what is stored."""

import json

from bot.play.base.clock import Clock
from bot.play.base.days import Days
from bot.play.base.keys import Keys
from bot.play.daily.dailies import DAILY_KEYS
from bot.play.game.game import Game
from bot.play.game.modes import Action, allows
from bot.storage.records import Preferences, SavedGame
from bot.storage.store import Store


class Players:
    def __init__(self, store: Store, clock: Clock, days: Days, secret: Keys) -> None:
        self._store = store
        self._clock = clock
        self._days = days
        self._secret = secret

    async def preferences(self, player_id: int) -> Preferences:
        return await self._store.players.preferences(player_id)

    async def change(self, player_id: int, **changes: str | bool) -> None:
        await self._store.players.change(player_id, **changes)

    async def export(self, player_id: int) -> bytes:
        """Return all that is stored of a player as JSON, less what would give an unfinished deal away."""
        tables = await self._store.players.export(player_id)
        for row in tables["games"]:
            saved = SavedGame(**{name: value for name, value in row.items() if not name.startswith("touch")})
            game = Game.of(saved, self._clock())
            if not game.is_lesson and not allows(game, Action.REVEAL):
                withheld = ("deck", "solution", "hint_line", *(["code"] if game.secret else []))
                row.update(dict.fromkeys(withheld, "withheld until the game is over and its day has closed"))
        return json.dumps(tables, indent=1, ensure_ascii=False, default=str).encode()

    async def erase(self, player_id: int) -> None:
        """Delete everything. A keyed hash of each open try stays, so that erasing buys no second one."""
        tries = {
            self._secret.try_digest(player_id, key, day.day): day.closes_at
            for day in (await self._days.calendar()).open_days
            for key in DAILY_KEYS
            if await self._store.games.ranked(player_id, key, day.day)
        }
        await self._store.players.erase(player_id, tries)
