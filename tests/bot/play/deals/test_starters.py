import random

import pytest

from bot.play.deals import starters
from bot.play.deals.starters import all_rule_sets, starter_deals
from rules import Position
from rules.solver.deal import Deal
from rules.solver.dealing import appraise
from rules.solver.grading import Difficulty
from rules.solver.sphinx.rule_sets import rule_sets
from rules.variants import ANUBIS, GIZA, PYRAMID, VARIANTS


def all_of(variant):
    return list({deal.code: deal for each in Difficulty for deal in starter_deals(variant, each)}.values())


def start_of(deal):
    return Position.deal(deal.variant, deal.deck)


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_every_starter_deal_is_won_by_its_solution(game, exhaustive):
    for variant in rule_sets(game)[:: 1 if exhaustive else 7]:
        for deal in all_of(variant):
            assert deal.variant == variant
            assert start_of(deal).play_all(deal.solution).outcome == "won"


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_every_game_has_every_difficulty(game):
    for difficulty in Difficulty:
        found = [deal.difficulty for deal in starter_deals(game, difficulty)]
        assert found == [difficulty] * (30 if game in (PYRAMID, ANUBIS) else 10)


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_starter_deals_have_the_grade_and_par_that_their_codes_get(game):
    chance = random.Random(game.key)
    for variant in (game, chance.choice(rule_sets(game))):
        deal = chance.choice(all_of(variant))
        found = appraise(Deal(variant, deal.deck), 0)
        assert (found.difficulty, found.par, found.solution) == (deal.difficulty, deal.par, deal.solution)


def test_no_rules_repeat_a_deal_within_thirty_games():
    assert len(all_rule_sets()) == 5 * 24 + 2 * 12 + 8 + 2
    for variant in all_rule_sets():
        played = set()
        while len(played) < 30:
            fresh = {deal.code for deal in starter_deals(variant, Difficulty.MEDIUM, played)}
            assert fresh
            assert not fresh & played
            played |= fresh


def test_a_player_who_has_had_every_deal_gets_the_difficulty_asked_for_again():
    played = {deal.code for deal in all_of(GIZA)}
    assert starter_deals(GIZA, Difficulty.HARD, played) == starter_deals(GIZA, Difficulty.HARD)


def test_the_command_makes_the_shipped_deals_again(monkeypatch, tmp_path):
    shipped = starters._FILE.read_text(encoding="utf-8").splitlines()
    wanted, find_rows = PYRAMID.with_house_rules(rows=5), starters.find_rows
    monkeypatch.setattr(starters, "_FILE", tmp_path / "deals.tsv")
    monkeypatch.setattr(
        starters, "find_rows", lambda variant: find_rows(variant) if variant == wanted else ()
    )
    starters.main()
    made = (tmp_path / "deals.tsv").read_text(encoding="utf-8").splitlines()
    assert made == [shipped[0], *(row for row in shipped if row.startswith("PYR") and "-R5P1\t" in row)]
