from dataclasses import replace
from datetime import date

import pytest

from bot.play.daily.scoring import result_of
from bot.play.game.game import Game
from bot.play.game.modes import Mode
from bot.play.people.standings import Streak, day_order, rank, streak
from bot.play.practice.scripts import SCRIPTS
from bot.storage.records.results import Total


def test_a_day_ranks_wins_then_pyramid_then_all_cards_then_moves_among_wins():
    results = {
        "quick win": (1, 0, 0, 35),
        "slow win": (1, 0, 0, 40),
        "stranded": (0, 0, 2, 30),
        "close a": (0, 3, 4, 50),
        "close b": (0, 3, 4, 20),
        "more left": (0, 3, 6, 10),
        "bigger pyramid": (0, 4, 4, 10),
    }
    totals = [
        Total(number, name, 1, won, 0, *rest) for number, (name, (won, *rest)) in enumerate(results.items())
    ]
    table = rank(reversed(totals), day_order)
    assert [standing.total.name for standing in table] == list(results)
    assert [standing.place for standing in table] == [1, 2, 3, 4, 4, 6, 7]


@pytest.mark.parametrize(("moves", "par", "points"), [(1, 8, 2), (8, 7, 20), (8, 8, 25), (8, 9, 25)])
def test_points(moves, par, points):
    lesson = SCRIPTS["pyramid"]
    game = Game.new(Mode(), replace(lesson.deal, par=par), 1)
    assert result_of(game.after(*(step.move for step in lesson.steps[:moves]))).points == points


@pytest.mark.parametrize(
    ("days", "expected"),
    [([], (0, 0)), ([10], (1, 1)), ([8, 9], (2, 2)), ([7, 8], (0, 2)), ([1, 2, 3, 9, 10], (2, 3))],
)
def test_streaks(days, expected):
    assert streak({date(2026, 1, day) for day in days}, date(2026, 1, 10)) == Streak(*expected)
