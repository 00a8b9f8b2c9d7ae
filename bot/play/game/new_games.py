"""Turning a deal into a game."""

import hashlib
import secrets
from datetime import date

from bot.play.deals.dealer import Deal
from bot.play.game.game import Game
from rules import Position
from rules.cards import write_cards

_ID_BYTES = 8


def random_id() -> str:
    # Not a row number: after a deletion or a restore, an old button would reach another game.
    return secrets.token_hex(_ID_BYTES)


def id_from(text: str) -> str:
    """Return the id that every repeat of one request arrives at."""
    return hashlib.shake_128(text.encode()).hexdigest(_ID_BYTES)


def new_game(deal: Deal, player_id: int, *, private: bool, day: date | None = None) -> Game:
    return Game(
        id=random_id(),
        player_id=player_id,
        key=deal.variant.key,
        rows=deal.variant.rows,
        passes=deal.variant.passes,
        deck=write_cards(deal.deck),
        status=Position.lay_out(deal.variant, deal.deck).outcome.value,
        private=private,
        code=deal.code,
        verdict=deal.verdict,
        difficulty=deal.difficulty,
        par=deal.par,
        solution=deal.solution,
        day=day,
    )
