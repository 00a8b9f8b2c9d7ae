import pytest

from bot.play.deals import starters
from bot.play.deals.starters import house_rule_sets, starter_deals
from rules import VARIANTS, Position
from rules.solver.grading import Difficulty, difficulty_of, grade
from rules.variants import PYRAMID


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_starter_deal_is_won_by_its_solution_and_graded_as_labelled(variant, difficulty):
    deals = starter_deals(variant, difficulty)
    assert (
        len({deal.code for deal in deals})
        == len(deals)
        >= (60 if variant.key in ("pyramid", "anubis") else 10)
    )
    for deal in deals:
        position = Position.deal(variant, deal.code.deck)
        graded = grade(position)
        assert position.play_all(deal.solution).outcome == "won"
        assert len(deal.solution) <= deal.par == len(graded.line)
        assert deal.difficulty == difficulty_of(variant, graded) == difficulty


def test_every_choice_of_house_rules_has_deals_that_can_be_won():
    assert len(house_rule_sets()) == 4 * 11 + 2 * 5
    for variant in house_rule_sets():
        deals = {deal for difficulty in Difficulty for deal in starter_deals(variant, difficulty)}
        assert len(deals) == 12
        for deal in deals:
            assert Position.deal(variant, deal.code.deck).play_all(deal.solution).outcome == "won"


def test_the_command_makes_the_shipped_deals_again(monkeypatch, tmp_path):
    header, first = starters._FILE.read_text(encoding="utf-8").splitlines()[:2]
    monkeypatch.setattr(starters, "_FILE", tmp_path / "deals.tsv")
    monkeypatch.setattr(starters, "VARIANTS", {"pyramid": PYRAMID})
    monkeypatch.setattr(starters, "_COUNTS", {"pyramid": 1})
    monkeypatch.setattr(starters, "_HOUSE_RULE_COUNT", 0)
    starters.main()
    made = (tmp_path / "deals.tsv").read_text(encoding="utf-8").splitlines()
    assert (made[0], len(made)) == (header, 4)
    assert made[1].split("\t")[:3] == first.split("\t")[:3]
