from bot.play.deals.starters import starter_deals
from bot.play.game.actions import Status
from bot.play.game.game import Game, Mode
from rules.solver.grading import Difficulty
from rules.variants import PYRAMID

DEAL = starter_deals(PYRAMID, Difficulty.EASY)[0]
OPENING, REST = DEAL.solution[:10], DEAL.solution[10:]


class Drill(Mode):
    """Starts in mid-game, ends at the first move that leaves the solution, and earns a point a move."""

    def opening(self, game):
        return OPENING

    def status(self, game):
        return super().status(game) if game.played == REST[: len(game.played)] else Status.LOST

    def stars(self, game):
        return 0

    def points(self, game):
        return len(game.played)


def test_a_mode_says_where_its_game_starts_when_it_ends_and_what_it_earns():
    ordinary, drill = Game.new(Mode(), DEAL, 1), Game.new(Drill(), DEAL, 1)
    assert (ordinary.position, drill.position) == (DEAL.start, DEAL.start.play_all(OPENING))
    won = drill.after(*REST)
    assert (won.status, won.stars, won.points) == (Status.WON, 0, len(REST))
    while len(drill.moves_on_offer) < 2:
        drill = drill.after(*drill.moves_on_offer)
    lost = drill.after(next(move for move in drill.moves_on_offer if move != REST[len(drill.played)]))
    assert (lost.status, lost.position.outcome) == (Status.LOST, "playing")
