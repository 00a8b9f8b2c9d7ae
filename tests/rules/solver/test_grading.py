import pytest

from rules import VARIANTS, Position
from rules.codes import DealCode
from rules.solver.dealing import find_deal
from rules.solver.grading import GAMES, Difficulty, Grade, band_of, difficulty_of, grade
from rules.variants import ANUBIS, PYRAMID


def plain_grade(position, games):
    """The grading player written on the engine alone, which shows it only what a player sees."""
    random, wins = 20_130_013, []
    for _ in range(games):
        now, line = position, []
        while legal := now.legal_moves():
            if removals := sorted((move for move in legal if move.places), key=lambda move: move.places):
                random = random * 48271 % (2**31 - 1)
                line.append(removals[random % len(removals)])
            else:
                line.append(legal[0])
            now = now.play(line[-1])
        if now.outcome == "won":
            wins.append(tuple(line))
    return Grade(len(wins), games, min(wins, key=len, default=()))


@pytest.mark.parametrize("key", VARIANTS)
def test_the_compiled_player_plays_as_the_plain_one(key):
    variant = VARIANTS[key]
    deal = find_deal(variant, Difficulty.EASY, 0, 60, shorten=False)
    start = Position.deal(variant, deal.code.deck)
    for position in (start, start.play_all(deal.solution[:-20]), start.play_all(deal.solution)):
        assert grade(position, 24) == plain_grade(position, 24)
    assert grade(start, 24).wins


def test_grades_never_change():
    grades = [grade(Position.deal(ANUBIS, DealCode.of_seed(ANUBIS, seed).deck)) for seed in range(5)]
    assert [(each.wins, each.games, len(each.line)) for each in grades] == [
        (6, 200, 77),
        (1, 200, 74),
        (6, 200, 75),
        (6, 200, 72),
        (0, 200, 0),
    ]


@pytest.mark.parametrize("variant", [PYRAMID, ANUBIS])
@pytest.mark.parametrize(
    ("wins", "difficulty"),
    [
        (1, None),
        (2, "hard"),
        (15, "hard"),
        (16, "medium"),
        (49, "medium"),
        (50, "easy"),
        (160, "easy"),
        (161, None),
    ],
)
def test_the_bands_run_from_one_to_eighty_percent(variant, wins, difficulty):
    assert difficulty_of(variant, Grade(wins, GAMES, ())) == difficulty


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_bands_leave_no_gap(variant):
    assert [wins for each in reversed(Difficulty) for wins in band_of(variant, each)] == list(range(2, 161))
