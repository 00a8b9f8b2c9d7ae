"""What a ranked try at the daily is worth."""

from bot.play.game.game import Game
from bot.play.game.modes import Status
from bot.storage.records.results import DailyResult

WIN_POINTS = 10
PAR_POINTS = 5


def result_of(game: Game) -> DailyResult:
    position, moves, won = game.position, len(game.played), game.status == Status.WON
    points = game.variant.shape.scored - position.score
    if won:
        points += WIN_POINTS + (PAR_POINTS if game.stars == 3 else 0)
    return DailyResult(game.status != Status.PLAYING, won, position.score, position.cards_left, moves, points)
