import pytest

from bot.play.practice.scripts import SCRIPTS
from rules import VARIANTS
from rules.moves import REDEAL

OFFER = "New? Learn to play"


@pytest.mark.parametrize("key", VARIANTS)
def test_each_lesson_wins_under_its_games_own_rules(key):
    script, variant = SCRIPTS[key], VARIANTS[key]
    moves = [step.move for step in script.steps]
    assert script.deal.start.play_all(moves).outcome == "won"
    assert (REDEAL in moves) == (variant.passes != 1)
    for rule in ("wastes", "passes", "kings_leave", "stock_top_playable", "must_clear_all", "layout"):
        assert getattr(script.deal.variant, rule) == getattr(variant, rule)


async def test_the_lesson_of_anubis_teaches_anubis_and_deals_it_past_an_open_daily(alice):
    await alice.slash("daily")
    lesson = await (await alice.slash("rules", game="anubis")).tap("Learn by playing")
    said = ""
    while "Play a full game" not in lesson.labels:
        said += lesson.text
        (only,) = set(lesson.labels) - {"Leave the lesson"}
        await lesson.tap(only)
    assert all(point in said for point in ("by itself", "three **wastes**", "Redeal", "every card"))
    assert "rules of Anubis" in lesson.text
    game = await (await lesson.tap("Play a full game")).game()
    assert (game.key, game.mode.key) == ("anubis", "practice")


async def test_the_offer_stays_until_it_is_answered_or_a_game_is_finished(alice):
    board = await alice.play()
    await board.tap("Draw")
    assert OFFER in board.labels
    assert "Skip" not in board.labels
    await board.give_up()
    assert OFFER not in (await alice.play()).labels


async def test_the_released_lesson_buttons_still_work(alice):
    lesson = await (await alice.slash("rules")).send_id("lesson")
    assert "step 1 of 8" in lesson.text
    assert (await (await lesson.send_id("leave-lesson")).game()).key == "pyramid"


async def test_the_rules_explain_stock_and_waste_and_lead_to_the_other_games(alice):
    page = await alice.slash("rules")
    assert "**stock**" in page.text
    assert "**waste**" in page.text
    assert [option["value"] for option in page.parts(3)[0]["options"]] == list(VARIANTS)
    assert all(word in page.text for word in ("⭐⭐⭐", "**par**", "10 for each star", "Start here"))
    assert page.id_of("Strategy") == "exercise:0"
    await page.choose("rules", "anubis")
    assert "goes by itself" in page.text
