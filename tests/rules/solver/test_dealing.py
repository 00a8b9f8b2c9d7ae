import pickle
from functools import cache

import pytest

from rules import Position
from rules.cards import write_cards
from rules.codes import DealCode
from rules.solver import Verdict, advise, dealing
from rules.solver.deal import Deal
from rules.solver.dealing import appraise, find_daily, find_deal, find_secret_deal
from rules.solver.grading import Difficulty, aims, difficulty_of, higher_aims
from rules.solver.sphinx.panel import grade
from rules.solver.sphinx.rival import Strength, play_blind
from rules.variants import ANUBIS, PYRAMID, VARIANTS


def start_of(deal):
    return Position.deal(deal.variant, deal.deck)


@cache
def hard_pyramid():
    return find_deal(PYRAMID, Difficulty.HARD, 0, 600, shorten=False)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("variant", "difficulty"),
    list(zip(VARIANTS.values(), [*Difficulty] * 3, strict=True)),
    ids=lambda each: getattr(each, "key", each),
)
def test_every_game_has_secret_deals_that_are_won_and_graded_as_asked(variant, difficulty):
    deal = find_secret_deal(variant, difficulty, b"a race")
    start = Position.deal(variant, deal.deck)
    assert start.play_all(deal.solution).outcome == "won"
    assert deal.difficulty == difficulty_of(grade(start)) == difficulty
    assert pickle.loads(pickle.dumps(deal)) == deal


def test_following_advice_wins_at_par():
    position, moves = start_of(hard_pyramid()), 0
    while position.legal_moves():
        position, moves = position.play(advise(position).move), moves + 1
    assert (position.outcome, moves) == ("won", hard_pyramid().par)


def test_the_solution_can_beat_par_but_never_moves_it():
    variant = VARIANTS["relaxed"]
    plain, short = (find_deal(variant, Difficulty.EASY, 0, 600, shorten=each) for each in (False, True))
    assert (short.code, short.par) == (plain.code, plain.par)
    assert start_of(short).play_all(short.solution).outcome == "won"
    assert len(short.solution) < short.par


def test_no_time_finds_no_deal():
    assert find_deal(PYRAMID, Difficulty.EASY, 0, 0) is None


def test_house_rules_that_have_no_easy_deals_get_another_under_its_own_name():
    deal = find_deal(ANUBIS.with_house_rules(rows=10, passes=1), Difficulty.EASY, 0, 600, shorten=False)
    assert deal.difficulty == difficulty_of(grade(start_of(deal))) != Difficulty.EASY
    assert start_of(deal).play_all(deal.solution).outcome == "won"


def test_house_rules_have_secret_deals_too():
    variant = PYRAMID.with_house_rules(passes=2, covered_pairs=True)
    one, same, other = (find_secret_deal(variant, Difficulty.MEDIUM, seed) for seed in (b"a", b"a", b"b"))
    assert one == same != other
    assert Position.deal(variant, one.deck).play_all(one.solution).outcome == "won"


def test_a_week_of_dailies_rises_from_easy_to_hard(monkeypatch):
    monkeypatch.setattr(dealing, "find_secret_deal", lambda _variant, difficulty, _seed: difficulty)
    assert [find_daily(PYRAMID, b"", weekday) for weekday in range(7)] == ["easy"] + ["medium"] * 3 + [
        "hard"
    ] * 3
    with pytest.raises(ValueError, match="0 to 6"):
        find_daily(PYRAMID, b"", 7)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("weekday", [0, 2, 6])
@pytest.mark.parametrize("variant", [PYRAMID, ANUBIS], ids=["pyramid", "anubis"])
def test_a_daily_is_the_best_of_its_kind_and_the_sphinx_sets_its_par(variant, weekday):
    daily = find_daily(variant, b"a week", weekday)
    start = Position.deal(variant, daily.deck)
    kind = dealing.WEEK[weekday], variant.decks
    assert (higher_aims(*kind) or aims(*kind))[0].admits(grade(start))
    assert start.play_all(daily.solution).outcome == "won"
    assert daily.par == len(play_blind(start, Strength.MASTER, 0))


def test_a_daily_rests_on_its_whole_seed_and_is_the_same_everywhere():
    daily = find_daily(ANUBIS, bytes(32), 4)
    assert (write_cards(daily.deck[:6]), daily.par) == ("Qs 5s 9s 5d 8d 6s", 71)
    assert find_daily(ANUBIS, bytes(31) + b"\1", 4).deck != daily.deck


def test_a_code_has_the_same_grade_and_par_however_it_was_come_by():
    deal = hard_pyramid()
    assert appraise(Deal(deal.variant, deal.deck, deal.code), 0) == deal


def test_deals_that_the_sphinx_loses_are_searched_and_have_no_par():
    deals = [Deal(PYRAMID, DealCode.of_seed(PYRAMID, seed).deck) for seed in range(40)]
    lost = {deal: found for deal in deals if (found := appraise(deal, 30)).par is None}
    assert {each.verdict for each in lost.values()} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    for deal, appraisal in lost.items():
        assert appraisal.difficulty is None
        assert (deal.start.play_all(appraisal.solution).outcome == "won") == (
            appraisal.verdict == Verdict.WINNABLE
        )
