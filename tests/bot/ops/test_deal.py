import argparse
import io
import json

import pytest

from bot.ops import deal, solve
from rules import Position, parse_deck
from rules.solver.grading import Difficulty, aims
from rules.solver.sphinx.panel import grade
from rules.variants import PYRAMID


@pytest.fixture
def command(capsys, solver_clock):
    def run(module, *arguments):
        parser = argparse.ArgumentParser()
        module.add_arguments(parser)
        assert module.run(parser.parse_args(arguments)) == 0
        printed = capsys.readouterr()
        assert not printed.err
        return printed.out.splitlines()

    return run


def test_a_seed_gives_the_same_decks_and_a_larger_count_only_adds_to_them(command):
    easy = ("--difficulty", "Easy")
    three = command(deal, *easy, "--count", "3", "--seed", "fête ♠")
    assert len(set(three)) == 3
    assert command(deal, *easy, "--count", "2", "--seed", "fête ♠") == three[:2]
    assert command(deal, *easy, "--seed", "") == command(deal, *easy, "--seed", "") != three[:1]
    assert command(deal, *easy) != command(deal, *easy)
    for deck in three:
        assert aims(Difficulty.EASY, 1)[0].admits(grade(Position.deal(PYRAMID, parse_deck(deck))))


@pytest.mark.sampled(1)
@pytest.mark.parametrize("game", ["anubis", "giza"])
def test_the_decks_pipe_into_solve_and_can_be_won(command, monkeypatch, game):
    decks = command(deal, "--game", game, "--count", "2", "--seed", "pipe")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(decks).encode())))
    solved = map(json.loads, command(solve, "--game", game, "--json", "-"))
    assert [(each["deck"], each["verdict"]) for each in solved] == [(deck, "winnable") for deck in decks]


@pytest.mark.parametrize("count", ["0", "-1", "1.5", "many", "100001"])
def test_a_wrong_count_is_refused_with_the_range(command, capsys, count):
    with pytest.raises(SystemExit):
        command(deal, "--count", count)
    assert "not a whole number from 1 to 100000" in capsys.readouterr().err
