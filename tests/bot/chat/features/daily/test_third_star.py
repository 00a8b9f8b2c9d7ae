"""The third star is for a win with no mistake and no help. Its judge keeps nobody waiting."""

import asyncio
from datetime import timedelta

import pytest
from cachetools import LRUCache

from bot.play.base.refusals import BusyError, Why
from bot.play.base.solver_process import WorkerError
from bot.play.game import marking
from bot.play.game.coach import known_solution
from rules.solver.coach.marks import Judgement, Mark, is_choice
from rules.solver.coach.study import judge_steps
from tests.support.dailies import play_daily

CHECKING = "I am checking your moves for the third star."


class Judge:
    """Stands in for the real judge, so that a test says which moves are slips and when the answers come."""

    def __init__(self):
        self.asked, self.slips, self.failure = [], {}, None
        self.at_work = asyncio.Event()
        self.at_work.set()

    def faults(self, game, marks):
        """Give these marks to the first choices of a game's known win."""
        position, marks = game.start, iter(marks)
        for move in known_solution(game):
            if is_choice(position, move) and (mark := next(marks, None)):
                better = next(each for each in position.legal_moves() if each != move)
                self.slips[position, move] = Judgement(Mark(mark), better)
            position = position.play(move)

    async def judge(self, steps):
        await self.at_work.wait()
        if self.failure:
            raise self.failure
        self.asked += steps
        return [self.slips.get(step[:2], Judgement(Mark.SOUND)) for step in steps]


@pytest.fixture
def judge(shared_worker, monkeypatch, marking_ahead):
    judge, run = Judge(), shared_worker.run

    async def judge_or_run(work, *more, **how):
        is_judging = getattr(work, "func", None) is judge_steps
        return await (judge.judge(*work.args) if is_judging else run(work, *more, **how))

    monkeypatch.setattr(shared_worker, "run", judge_or_run)
    monkeypatch.setattr(marking, "_judged", LRUCache(10_000))
    return judge


async def win_without_waiting(board):
    game = await board.game()
    *first, last = known_solution(game)
    with board.player.world.env._bot_scope():
        game = await board.player.world.services.games.save(game.after(*first))
    await board.send_id(f"move:{game.id}:{game.revision}:{last}")


async def test_a_win_of_the_sphinxs_own_is_flawless_by_the_real_judge(alice, marking_ahead):
    board = await alice.slash("daily")
    await board.play(known_solution(await board.game()))
    assert board.text.startswith("**You won!** ⭐⭐⭐ · 82 points")
    shared = (await board.tap("Share")).text.split("-#")[0]
    assert [sign for sign in ("⭐⭐⭐", "🟩", "🟥", "moves") if sign in shared] == ["⭐⭐⭐", "🟩"]


@pytest.mark.parametrize(
    ("marks", "stars", "said"),
    [("", 3, ""), ("dd", 3, ""), ("dm", 2, "1 mistake cost the third star."), ("mm", 2, "2 mistakes cost")],
)
async def test_only_a_mistake_costs_the_third_star_and_it_is_a_red_square(alice, judge, marks, stars, said):
    board = await alice.slash("daily")
    judge.faults(await board.game(), marks)
    await board.win()
    assert board.text.startswith(f"**You won!** {'⭐' * stars} · {52 + 10 * stars} points\n{said}")
    squares = (await board.tap("Share")).text.split("-#")[0]
    assert (squares.count("⭐"), squares.count("🟥")) == (stars, marks.count("m"))


@pytest.mark.parametrize(("help_had", "stars"), [(None, 3), ("Hint", 2)])
async def test_help_costs_a_practice_game_its_third_star(alice, judge, help_had, stars):
    board = await alice.play()
    if help_had:
        await board.tap(help_had)
    await board.win()
    assert (board.text.count("⭐"), "without help" in board.text) == (stars, bool(help_had))


async def test_moves_are_judged_during_play_once_for_all_and_stored_only_at_the_end(world, alice, bob, judge):
    board = await alice.slash("daily")
    win = known_solution(await board.game())
    await board.play(win[:12])
    assert len(judge.asked) >= 12
    assert (await board.game()).marks is None
    await board.play(win[len((await board.game()).played) :])
    judge.asked.clear()
    judge.at_work.clear()
    second = await bob.slash("daily")
    await win_without_waiting(second)
    assert "⭐⭐⭐" in second.text
    judge.at_work.set()
    await world.judged()
    assert not judge.asked


@pytest.mark.parametrize("command", ["daily", "play"])
async def test_no_tap_waits_for_a_judge_that_is_behind_and_the_ending_is_completed(
    world, alice, judge, command
):
    judge.at_work.clear()
    board = await alice.slash(command)
    await win_without_waiting(board)
    assert CHECKING in board.text
    assert "points" not in board.text
    judge.at_work.set()
    await world.judged()
    assert ("⭐⭐⭐" in board.text, CHECKING in board.text) == (True, False)
    assert ("3 new badges" in board.text, "Leaderboard" in board.labels) == (command == "daily",) * 2


async def test_a_win_that_is_not_yet_judged_says_so_and_cannot_be_shared(world, alice, bob, judge):
    judge.failure = BusyError(Why.SOLVER_BUSY)
    board = await alice.slash("daily")
    await board.win()
    assert "alice · being checked" in (await bob.slash("leaderboard")).text
    assert "still checking" in (await board.tap("Share")).text
    judge.failure = None
    assert not (await board.tap("Share")).private
    assert "alice · flawless" in (await bob.slash("leaderboard")).text


@pytest.mark.parametrize("command", ["daily", "play"])
async def test_a_restart_loses_no_mark_and_no_ending(world, alice, judge, command):
    judge.at_work.clear()
    board = await alice.slash(command)
    await win_without_waiting(board)
    await world.services.background.close()
    judge.at_work.set()
    await world.restart()
    await world.wait(seconds=30)
    await world.judged()
    assert "⭐⭐⭐" in board.text


async def test_a_daily_is_marked_after_the_judge_has_failed(world, alice, judge, error_log):
    judge.failure = WorkerError("It died.")
    board = await alice.slash("daily")
    await board.win()
    assert CHECKING in board.text
    assert error_log
    error_log.clear()
    judge.failure = None
    await world.wait(seconds=61)
    await world.judged()
    assert "⭐⭐⭐" in board.text


async def test_the_post_waits_for_the_marks_of_the_day_that_closed(world, alice, bob, judge, monkeypatch):
    await world.server.join("admin", admin=True).slash("setup", channel=world.server.channel)
    with monkeypatch.context() as behind:
        behind.setattr(marking.Marker, "follow", lambda *_: None)
        await play_daily(alice)
        await (await bob.slash("daily")).tap("Draw")
    await world.restart(down_for=timedelta(hours=26))
    await world.judged()
    recap = await world.server.posts(alice)[-1].tap("Yesterday")
    assert "🥇 alice · flawless" in recap.text
    assert not await world.services.store.tries.unjudged(world.env.now().date(), True, 9)
