"""Sample players, who play the last few dailies so that the demo's tables are not empty."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.play.base.days import ONE_DAY
from bot.play.daily.deals import DAILY_KEYS
from bot.play.game.advice import known_solution
from bot.play.game.game import Game
from bot.play.services import Services
from bot.storage.records.people import Member
from rules.moves import Line

DAYS = 3
# Each player, and how much of a known win they follow before they go their own way.
PLAYERS = {
    "Nefertari (sample)": 1.0,
    "Imhotep (sample)": 0.55,
    "Hatshepsut (sample)": 0.25,
    "Khufu (sample)": 0.0,
}


async def play_samples(services: Services, zone: ZoneInfo, server_id: int) -> None:
    """Fill a new database with ranked games of today and the days before."""
    now = services.clock()
    # Oldest first: the calendar only moves forward.
    for days_ago in reversed(range(DAYS)):
        await _play_day(services, zone, server_id, now - days_ago * ONE_DAY)


async def _play_day(services: Services, zone: ZoneInfo, server_id: int, moment: datetime) -> None:
    then = Services(services.store, lambda: moment, services.worker, zone, services.keys.daily_secret)
    for key in DAILY_KEYS:
        for player_id, (name, skill) in enumerate(PLAYERS.items(), start=1):
            game = await then.dailies.ranked_game(player_id, key, None)
            await then.dailies.opened_by(game, Member(server_id, player_id, name))
            # The rules check every move, but one save for the whole game keeps the start quick.
            await then.games.save(game.after(*_play_out(game, skill)))


def _play_out(game: Game, skill: float) -> Line:
    """Follow the win for a while, then take any pair in sight and draw when there is none."""
    win = known_solution(game)
    moves = list(win[: round(skill * len(win))])
    position = game.start.play_all(moves)
    while legal := position.legal_moves():
        moves.append(random.choice([move for move in legal if move.places] or legal))
        position = position.play(moves[-1])
    return tuple(moves)
