"""A player's preferences, and their right to see and erase what is stored."""

import json
from dataclasses import fields

from bot.play.base.keys import Keys
from bot.play.game.games import Games
from bot.play.game.modes import Action
from bot.storage.records.games import SavedGame
from bot.storage.records.people import Preferences
from bot.storage.store import Store


class Players:
    def __init__(self, store: Store, keys: Keys, games: Games) -> None:
        self._store = store
        self._keys = keys
        self._games = games

    async def preferences(self, player_id: int) -> Preferences:
        return await self._store.players.preferences(player_id)

    async def change(self, player_id: int, **changes: object) -> None:
        await self._store.players.change(player_id, **changes)

    async def export(self, player_id: int, withheld: str) -> bytes:
        """Return all that is stored of a player as JSON, with `withheld` for what would give a deal away."""
        tables = await self._store.players.export(player_id)
        for row in tables["games"]:
            game = self._games.read(SavedGame(**{field.name: row[field.name] for field in fields(SavedGame)}))
            if not game.allows(Action.REVEAL) and Action.REVEAL not in game.mode.forbids:
                code = () if game.allows(Action.SEE_CODE) else ("code",)
                row.update(dict.fromkeys(("deck", "solution", "hint_line", *code), withheld))
        return json.dumps(tables, indent=1, ensure_ascii=False, default=str).encode()

    async def erase(self, player_id: int) -> None:
        """Delete everything. A keyed hash stays wherever the player is hidden, so that they stay so."""
        servers = self._store.servers
        marks = [
            servers.marking_hidden(server_id, self._keys.hidden_digest(server_id, player_id))
            for server_id in await servers.hiding(player_id)
        ]
        for mode in self._games.modes:
            marks += await mode.left_by(player_id)
        await self._store.players.erase(player_id, marks)
