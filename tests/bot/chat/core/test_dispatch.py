import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.chat.core import gate
from bot.chat.core.dispatch import Dispatcher
from bot.chat.core.gate import Gate
from bot.chat.core.ids import Do, _handlers, route
from bot.chat.core.screen import Screen, button
from bot.play.base.refusals import BusyError
from tests.support.decks import OPENING, UNFORCED


def test_every_released_button_id_has_a_handler():
    released = (
        "move pick pair board back quit give-up quit-older give-up-older hint review watch solution start "
        "resume next retry play-on lesson leave-lesson daily share table theme prefer set-channel "
        "set-role stop-posts set-private export ask-erase erase privacy"
    )
    assert set(released.split()) | set(Do) <= set(_handlers)


BAD_IDS = [
    ("nonsense", "do not know that button"),
    ("move", "do not know that button"),
    ("move:{game}:x:draw", "do not know that button"),
    ("move:{game}:0:draw:extra", "do not know that button"),
    ("move:{game}:0:p1+p1", "do not know that button"),
    ("move:\x00:0:draw", "do not know that button"),
    ("table:pyramid:century:0", "do not know that button"),
    ("prefer:text_board:maybe", "do not know that button"),
    ("move:0123456789abcdef:0:draw", "no longer stored"),
    ("move:{game}:0:p0", "still covered"),
    ("move:{game}:0:p21+p24", "6 + 8 is 14"),
    ("pick:{game}:0:w7", "no card at w7"),
    ("back:{game}:0:-1", "no move to take back"),
    ("play-on:{game}:0:3", "Finish the game first"),
    ("solution:{game}", "Finish the game first"),
    ("start:chess", "do not know that game"),
    ("daily:apophis", "do not know that game"),
    ("prefer:player_id:True", "no longer here"),
    ("theme:plaid", "no longer here"),
]


async def test_a_bad_button_id_gets_a_private_refusal(alice):
    board = await alice.play(deal=OPENING)
    for custom_id, cause in BAD_IDS:
        refusal = await board.send_id(custom_id.format(game=board.game_id))
        assert refusal.private, custom_id
        assert cause in refusal.text, custom_id
        assert (await board.game()).revision == 0, custom_id


async def test_no_button_of_a_game_works_for_another_player(alice, bob):
    board = await alice.play(deal=OPENING)
    await board.tap("Draw")
    ids = [part["custom_id"] for part in board.buttons.values()]
    ids += [
        part["custom_id"] for label, part in (await board.tap("More")).buttons.items() if label != "Rules"
    ]
    await board.tap("Back to the game")
    await board.give_up()
    ids.remove(f"more:{board.game_id}")
    for_everybody = "Play daily Pyramid", "New game", "Next challenge", "More", "Play these cards"
    ids += [part["custom_id"] for label, part in board.buttons.items() if label not in for_everybody]
    for custom_id in ids:
        assert "someone else's game" in (await board.seen_by(bob).send_id(custom_id)).text


@pytest.mark.parametrize("route", ["button", "command"])
async def test_a_failure_gives_the_player_a_line_and_the_log_a_traceback(
    alice, monkeypatch, error_log, route
):
    board = await alice.play(deal=UNFORCED)
    with monkeypatch.context() as broken:
        broken.setattr("bot.chat.views.board.pictures.render_board", lambda *_, **__: 1 / 0)
        answer = await (board.tap("Draw") if route == "button" else alice.slash("move", move="draw"))
    assert answer.private
    assert "Something went wrong" in answer.text
    assert error_log.pop().exc_info[0] is ZeroDivisionError
    assert "Stock: 22 cards" in (await alice.slash("resume")).alt


async def test_a_move_whose_answer_was_lost_is_kept_and_not_played_twice(world, alice):
    board = await alice.play(deal=UNFORCED)
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await alice.actor.click(board.raw, label="Draw")
    await board.tap("Draw")
    assert "Stock: 22 cards" in board.alt


async def test_a_board_that_can_no_longer_be_edited_comes_afresh(world, alice):
    board = await alice.play(deal=UNFORCED)
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=30046)
    fresh = await board.tap("Draw")
    assert fresh.raw.id != board.raw.id
    assert "Stock: 22 cards" in fresh.alt


async def test_a_refused_picture_points_to_the_text_board(world, alice, error_log):
    world.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert "text board" in (await alice.play()).text
    assert error_log.pop().exc_info


def test_the_rate_limit_holds_one_player_for_one_window():
    now = [0]
    limits = Gate(lambda: now[0])

    def tap(player):
        with limits.admit(player):
            pass

    for _ in range(gate.TAPS_PER_WINDOW):
        tap(1)
    with pytest.raises(BusyError, match="TOO_FAST"):
        tap(1)
    tap(2)
    now[0] += gate.WINDOW_SECONDS
    tap(1)


async def test_suggestions_count_towards_the_rate_limit(alice, monkeypatch):
    await alice.play()
    monkeypatch.setattr(gate, "TAPS_PER_WINDOW", 2)
    assert await alice.suggestions("move", "move")
    assert not await alice.suggestions("move", "move")


@pytest.mark.parametrize(("code", "said"), [(200000, "AutoMod"), (20009, "content filter")])
async def test_a_blocked_answer_names_what_blocked_it(world, alice, code, said):
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=code)
    text = (await alice.play()).text
    assert said in text
    assert "try again" not in text


async def test_no_screen_can_hold_two_equal_ids():
    screen = Screen([[button("One", Do.RESUME), button("Two", Do.RESUME)], [button("Three", Do.RESUME)]])
    for _ in range(2):
        ids = [control["custom_id"] for row in screen.components() for control in row["components"]]
        assert len(set(ids)) == 3
        assert len({route(custom_id)[0] for custom_id in ids}) == 1


async def test_in_a_crowd_the_first_answer_leaves_before_the_last_picture_is_drawn(world, monkeypatch):
    events = []

    async def act(_reply):
        events.append("drawn")
        # A request takes a few turns of the event loop to leave.
        for _ in range(5):
            await asyncio.sleep(0)
        events.append("sent")

    def tap(number):
        now, user = world.services.clock(), SimpleNamespace(id=number)
        return SimpleNamespace(user=user, created_at=now, locale="en-US", command=None, data=None)

    monkeypatch.setattr("bot.chat.core.reply.Reply.meet_player", AsyncMock())
    dispatcher = Dispatcher(world.services, None)
    await asyncio.gather(*(dispatcher.answer(tap(number), act) for number in range(50)))
    assert events.count("sent") == 50
    assert events.index("sent") < 10
