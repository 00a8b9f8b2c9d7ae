import io
import re

import pytest
from PIL import Image

from bot.play.game.advice import known_solution
from rules.solver import Result, Verdict, solve
from rules.solver.review import TurningPoint
from tests.support.decks import deck_with


def answer_with(monkeypatch, world, answer):
    """Stand in for a solver that runs out of time, which no small deal brings about reliably."""

    async def run(*_):
        return answer

    monkeypatch.setattr(world.services.worker, "run", run)


async def follow_hints(board):
    while "Hint" in board.labels:
        await board.tap("Hint")
        label = re.search(r"💡 \*\*(.+?)\*\*", board.text)[1]
        assert board.buttons[label]["style"] == 3
        await board.tap(label)


async def test_hints_alone_win_a_proven_deal_and_mark_it_assisted(alice):
    board = await alice.play(difficulty="hard")
    await follow_hints(board)
    assert "You won" in board.text
    assert "1 won, 0 unassisted" in (await alice.slash("stats")).text


async def test_a_hint_leads_back_from_a_dead_game_to_a_win(alice):
    board = await alice.play()
    for _ in range(23):
        await board.tap("Draw")
    await board.tap("Hint")
    assert "can no longer be won" in board.text
    await board.tap(next(label for label in board.labels if label.startswith("Go back")))
    position = (await board.game()).position
    assert solve(position.play(position.legal_moves()[-1]), seconds=30).verdict == "unwinnable"
    await follow_hints(board)
    assert "You won" in board.text


async def test_a_hint_admits_when_it_cannot_tell(world, alice, monkeypatch):
    answer_with(monkeypatch, world, Result(Verdict.UNKNOWN))
    monkeypatch.setattr("bot.play.game.advice._closest_win", lambda _: ())
    board = await alice.play()
    await board.tap("Hint")
    assert "cannot tell" in board.text
    assert not (await board.game()).assisted


async def test_an_impossible_deal_blames_no_move(alice):
    board = await alice.play(deal=deck_with(at0="Ac Qc Qd Qh Qs"))
    await board.tap("Draw")
    await board.tap("Hint")
    assert "could never be won" in board.text
    await board.give_up()
    assert "could never be won" in (await board.tap("Review")).text
    assert "cannot be won" in (await board.send_id(f"solution:{board.game_id}")).text


async def test_review_names_the_move_that_lost_and_plays_on_from_there(alice):
    board = await alice.play()
    await board.lose()
    game, review = await board.game(), await board.tap("Review")
    number = int(re.search(r"\*\*Move (\d+)\*\* lost the game", review.text)[1])
    assert solve(game.start.play_all(game.played[: number - 1]), seconds=30).verdict == "winnable"
    assert solve(game.start.play_all(game.played[:number]), seconds=30).verdict == "unwinnable"
    assert review.private
    assert await review.picture()
    better = re.search(r"\*\*([^*]+)\*\* would have kept the win", review.text)[1]
    await review.tap("Play on from here")
    assert (await review.game()).played == game.played[: number - 1]
    await review.tap(better)
    await follow_hints(review)
    assert "You won" in review.text
    assert (await board.game()).status == "lost"


@pytest.mark.parametrize(
    ("first_dead", "hidden", "said"),
    [
        (3, False, "somewhere between moves 1 and 3. At move 1, **"),
        (None, False, "cannot tell whether a later move lost it"),
        (1, True, "depended on stock cards still hidden"),
    ],
)
async def test_review_says_only_what_was_proved(world, alice, monkeypatch, first_dead, hidden, said):
    board = await alice.play()
    await board.play(known_solution(await board.game())[:3])
    await board.give_up()
    answer_with(monkeypatch, world, TurningPoint(0, first_dead, known_solution(await board.game()), hidden))
    assert said in (await board.tap("Review")).text


async def test_review_of_a_game_given_up_too_soon(alice):
    board = await alice.play()
    await board.give_up()
    assert "could still be won when it ended" in (await board.tap("Review")).text


async def test_review_of_a_win_compares_it_with_par_and_the_shortest(alice):
    board = await alice.play()
    await board.win()
    game = await board.game()
    shortest = len(solve(game.start, seconds=60, shortest=True).moves)
    text = (await board.tap("Review")).text
    assert f"You won in {len(game.played)} moves (par {game.deal.par})" in text
    assert f"takes {shortest}." in text


async def test_watch_replays_the_game_and_the_solution(alice):
    board = await alice.play("anubis")
    await board.tap("Draw")
    await board.give_up()
    own = await board.tap("Watch")
    solution = await (await own.tap("Watch the solution")).picture()
    assert Image.open(io.BytesIO(await own.picture())).n_frames >= 2
    assert Image.open(io.BytesIO(solution)).n_frames > len(known_solution(await board.game()))
    assert len(solution) < 3_000_000


async def test_a_deal_that_a_hint_proves_impossible_says_so_from_then_on(world, alice):
    board = await alice.play(deal=deck_with(at0="Ac Qc Qd Qh Qs"))
    await world.services.store.games.annotate(board.game_id, verdict="unknown")
    await board.tap("Hint")
    assert "Cannot be won" in board.text


async def test_the_review_of_a_game_since_taken_back_plays_on_in_that_game(world, alice):
    board = await alice.play()
    await board.lose()
    review = await board.tap("Review")
    await board.tap("Undo")
    await review.tap("Play on from here")
    assert "had moved on" not in review.text
    assert "keeps the win" in review.text
    assert [game.id for game in await world.services.games.unfinished(alice.id)] == [board.game_id]
