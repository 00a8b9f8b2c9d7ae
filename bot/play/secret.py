"""The installation's secret, from which dailies and the marks of erased tries derive."""

import hmac
import secrets
from datetime import date

from bot.storage.store import Store


class DailySecret:
    def __init__(self, store: Store, configured: str | None) -> None:
        self._facts = store.facts
        self.value = configured or ""

    async def load(self) -> None:
        """Without a configured secret, use the stored one, made at the first start."""
        self.value = self.value or await self._facts.set_default("daily secret", secrets.token_hex(32))

    def seed(self, key: str, day: date) -> bytes:
        return self._digest(f"daily {day} {key}")

    def try_digest(self, player_id: int, key: str, day: date) -> str:
        return self._digest(f"try {day} {key} {player_id}").hex()

    def _digest(self, message: str) -> bytes:
        return hmac.digest(self.value.encode(), message.encode(), "sha256")
