import pickle

import pytest

from rules import VARIANTS, Position
from rules.cards import write_cards
from rules.codes import DealCode
from rules.solver import Verdict
from rules.solver.dealing import Appraisal, appraise, daily_band, find_daily, find_deal
from rules.solver.grading import Difficulty, difficulty_of, grade
from rules.variants import ANUBIS, PYRAMID


def start_of(deal):
    return Position.deal(deal.code.variant, deal.code.deck)


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_game_has_deals_of_every_difficulty(variant, difficulty):
    deal = find_deal(variant, difficulty, 5000, 60, shorten=False)
    graded = grade(start_of(deal))
    assert deal.code.variant == variant
    assert deal.difficulty == difficulty_of(variant, graded) == difficulty
    assert (deal.par, deal.solution) == (len(graded.line), graded.line)
    assert pickle.loads(pickle.dumps(deal)) == deal


def test_the_solution_can_beat_par():
    deal = find_deal(ANUBIS, Difficulty.HARD, 0, 60)
    assert start_of(deal).play_all(deal.solution).outcome == "won"
    assert len(deal.solution) < deal.par


def test_no_time_finds_no_deal():
    assert find_deal(PYRAMID, Difficulty.EASY, 0, 0) is None


def test_house_rules_get_the_nearest_deal_under_its_own_name():
    variant = ANUBIS.with_house_rules(rows=10)
    seed = next(
        seed
        for seed in range(1000)
        if grade(Position.deal(variant, DealCode.of_seed(variant, seed).deck)).wins in range(1, 16)
    )
    deal = find_deal(variant, Difficulty.EASY, seed, 0, shorten=False)
    assert (deal.code, deal.difficulty) == (DealCode.of_seed(variant, seed), Difficulty.HARD)
    assert start_of(deal).play_all(deal.solution).outcome == "won"


def test_house_rules_too_hard_for_the_grading_player_still_get_a_winnable_deal():
    variant = ANUBIS.with_house_rules(passes=1)
    deal = find_deal(variant, Difficulty.EASY, 0, 0, shorten=False)
    assert not grade(start_of(deal)).wins
    assert (deal.difficulty, deal.par) == (Difficulty.HARD, len(deal.solution))
    assert start_of(deal).play_all(deal.solution).outcome == "won"


@pytest.mark.parametrize("variant", [PYRAMID, ANUBIS], ids=["pyramid", "anubis"])
def test_dailies_are_fair_and_get_harder_through_the_week(variant):
    wins = []
    week = [find_daily(variant, b"a week", weekday) for weekday in range(7)]
    for daily in week:
        position = Position.deal(variant, daily.deck)
        graded = grade(position)
        assert 0.01 <= graded.wins / graded.games <= 0.8
        assert (daily.difficulty, daily.par) == (difficulty_of(variant, graded), len(graded.line))
        assert position.play_all(daily.solution).outcome == "won"
        wins.append(graded.wins)
    assert wins == sorted(set(wins), reverse=True)
    assert (week[0].difficulty, week[6].difficulty) == (Difficulty.EASY, Difficulty.HARD)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_weekday_has_a_band(variant):
    assert all(daily_band(variant, weekday)[1] for weekday in range(7))
    with pytest.raises(ValueError, match="0 to 6"):
        find_daily(variant, b"", 7)


def test_a_daily_rests_on_its_whole_seed_and_never_changes():
    daily = find_daily(ANUBIS, bytes(32), 0)
    assert (write_cards(daily.deck[:6]), daily.par) == ("2c 2d As 8c 8h 6s", 72)
    assert find_daily(ANUBIS, bytes(31) + b"\1", 0).deck != daily.deck


def test_a_deal_the_grading_player_wins_has_a_par():
    deal = find_deal(PYRAMID, Difficulty.MEDIUM, 0, 60, shorten=False)
    assert appraise(start_of(deal), 0) == Appraisal(
        Verdict.WINNABLE, deal.difficulty, deal.par, deal.solution
    )


def test_other_deals_are_searched():
    deals = [Position.deal(PYRAMID, DealCode.of_seed(PYRAMID, seed).deck) for seed in range(300)]
    appraisals = {deal: appraise(deal, 30) for deal in deals if not grade(deal).wins}
    assert {each.verdict for each in appraisals.values()} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    for deal, appraisal in appraisals.items():
        assert (appraisal.difficulty, appraisal.par) == (None, None)
        assert (deal.play_all(appraisal.solution).outcome == "won") == (appraisal.verdict == Verdict.WINNABLE)
