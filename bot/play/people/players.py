"""A player's preferences, and their right to see and erase what is stored."""

import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import fields
from typing import Any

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

    async def export(self, player_id: int, withheld: str) -> AsyncIterator[bytes]:
        """Yield all that is stored of a player as JSON, a row at a time, since it can run to megabytes.

        `withheld` stands in for whatever would give a deal away.
        """
        opening = "{"
        for table, stream in self._store.players.rows_of(player_id).items():
            yield f'{opening}\n "{table}": ['.encode()
            opening, separator = "\n ],", "\n  "
            async with aclosing(stream) as rows:
                async for row in rows:
                    hidden = dict.fromkeys(self._secrets_of(row), withheld) if table == "games" else {}
                    yield (
                        separator + json.dumps({**row, **hidden}, ensure_ascii=False, default=str)
                    ).encode()
                    separator = ",\n  "
        yield b"\n ]\n}\n"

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

    def _secrets_of(self, row: Mapping[Any, Any]) -> Sequence[str]:
        game = self._games.read(SavedGame(**{field.name: row[field.name] for field in fields(SavedGame)}))
        # A mode that never reveals, as the lesson, has nothing to keep back.
        if game.allows(Action.REVEAL) or Action.REVEAL in game.mode.forbids:
            return ()
        return "deck", "solution", "hint_line", *(() if game.allows(Action.SEE_CODE) else ("code",))
