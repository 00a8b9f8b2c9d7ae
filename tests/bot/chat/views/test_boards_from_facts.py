"""Boards and endings are drawn with no bot and no database."""

from datetime import date

import bot.chat.client  # noqa: F401  It registers the view of each mode.
from bot.chat.features.daily.standing import DailyEnding
from bot.chat.views.board.modes import Board, Viewer
from bot.chat.views.board.screen import board_screen
from bot.play.daily.dailies import Dailies
from bot.play.deals.starters import starter_deals
from bot.play.game.game import Game, Mode
from bot.play.people.records import DailyStats, Honour
from bot.play.people.standings import DayPlace
from bot.storage.daily.records import PlayedDaily
from bot.storage.people.records import Preferences
from rules.solver.grading import Difficulty
from rules.variants import PYRAMID

DEAL, DAY = starter_deals(PYRAMID, Difficulty.EASY)[0], date(2026, 1, 5)
VIEWER = Viewer(Preferences(1), "Ann", server_id=10)


def mode(key):
    return type("Made up", (Mode,), {"key": key})()


def test_a_board_names_its_owner_and_its_deal():
    screen = board_screen(Board(Game.new(mode("practice"), DEAL, 1), VIEWER, []))
    assert f"Deal `{DEAL.code}` · Ann" in "".join(part for part in screen.parts if isinstance(part, str))


def test_a_dailys_verdict_and_place_stand_above_the_picture_and_the_rest_below():
    game = Game.new(mode(Dailies.key), DEAL, 1, day=DAY).after(*DEAL.solution)
    record = DailyStats(
        DAY, [PlayedDaily(DAY, "pyramid", True, True, 82, 3, game.id)], frozenset({DAY}), frozenset()
    )
    facts = DailyEnding(DAY, record, DayPlace(2, 7, 3), [Honour("first-win")])
    above, *_, below = board_screen(Board(game, VIEWER, facts)).parts
    assert above == "**🏆 You won!** ⭐⭐⭐\n2nd of 7 so far · 3 have won · 🔥\u00a01"
    assert below.startswith("**82 points** for Mon 5 Jan\n🏅 **New:** First win\nDaily Pyramid")
