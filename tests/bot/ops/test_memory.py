from datetime import date

from babel import localedata

from bot.language import languages, long_date
from bot.ops.memory import release_memory
from bot.render import render_board
from bot.render.board.replay import render_replay
from bot.render.paint.scenery import scene_of
from bot.render.paint.sprites import drawings, texts
from rules import VARIANTS, Position
from rules.cards import ordered_deck


def kept_for_drawing():
    return len(drawings) + len(texts) + scene_of.cache_info().currsize


def test_a_replay_leaves_no_drawings_in_the_solver():
    position = Position.deal(VARIANTS["pyramid"], ordered_deck(1))
    assert render_replay(position, position.legal_moves()[:1]).startswith(b"GIF")
    assert kept_for_drawing() == 0


def test_an_idle_bot_drops_its_drawings_and_draws_the_same_board_again(monkeypatch):
    # The solvers of other tests are not this one's to wait for.
    monkeypatch.setattr("multiprocessing.active_children", lambda: ["solver"])
    position = Position.deal(VARIANTS["pyramid"], ordered_deck(1))
    before = render_board(position)
    long_date(date(2026, 1, 1))
    release_memory()
    assert (kept_for_drawing(), localedata._cache) == (0, {})
    assert render_board(position) == before


def test_naming_the_languages_keeps_none_of_their_data():
    assert languages.__wrapped__()["de"] == "Deutsch"
    assert not localedata._cache
