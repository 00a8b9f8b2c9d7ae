"""The loopback Discord is strict, its guard holds, and its players notice a lost or doubled move."""

import asyncio
import socket
import subprocess
import sys

import aiohttp
import pytest
from sqlalchemy import update

from bot.storage.games.tables import games
from tests.loopback.interactions import Interaction
from tests.loopback.limits import COMPONENTS_V2, EPHEMERAL, MAX_UPLOAD, ApiError, check_commands
from tests.loopback.payloads import BOT_ID
from tests.loopback.player import check_games
from tests.loopback.process import ROOT


def text(content="hello"):
    return {"type": 10, "content": content}


def row(*ids, label="Draw"):
    return {"type": 1, "components": [{"type": 2, "custom_id": one, "label": label} for one in ids]}


def picture(name="board.png", alt="a board"):
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}, "description": alt}]}


def message(*components, flags=COMPONENTS_V2, **more):
    return {"type": 4, "data": {"components": components, "flags": flags, **more}}


@pytest.mark.parametrize(
    ("response", "rule"),
    [
        (message(*[text()] * 41), "40 components"),
        (message(text("x" * 2001), text("x" * 2000)), "4000 characters"),
        (message(text("")), "not empty"),
        (message(row("a"), row("a")), "unique"),
        (message(row("x" * 101)), "100 characters"),
        (message(row(*"abcdef")), "5 buttons"),
        (message(row()), "5 buttons"),
        (message(row("a", label="x" * 81)), "80 characters"),
        (message({"type": 1, "components": [{"type": 3, "options": [{}] * 26}]}), "25 options"),
        (message(picture("other.png")), "is attached"),
        (message(picture(alt="x" * 1025)), "alt text"),
        (message(text(), content="hello"), "no content"),
        (message(text(), flags=0), "V2 flag"),
        (message(text()) | {"type": 7}, "only a click"),
        ({"type": 5, "data": {"flags": COMPONENTS_V2}}, "only the ephemeral flag"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_response_is_rejected(response, rule):
    interaction = Interaction(0)
    with pytest.raises(ApiError, match=rule):
        interaction.respond(response, {"board.png": b"picture"})
    interaction.respond(message(text(), picture(), row("a")), {"board.png": b"picture"})


@pytest.mark.parametrize("size", [0, MAX_UPLOAD + 1])
def test_an_empty_or_huge_file_is_rejected(size):
    with pytest.raises(ApiError, match="10 MiB"):
        Interaction(0).respond(message(picture()), {"board.png": bytes(size)})


@pytest.mark.parametrize("flaw", [{"name": "Play"}, {"description": "x" * 101}, {"choices": [{}] * 26}])
def test_an_invalid_command_is_rejected(flaw):
    valid = {"name": "play", "description": "Play"}
    check_commands([valid | {"options": [valid]}])
    with pytest.raises(ApiError):
        check_commands([valid | {"options": [valid | flaw]}])


def test_a_follow_up_cannot_make_a_public_deferral_private():
    interaction = Interaction(0)
    interaction.respond({"type": 5}, {})
    interaction.follow_up(message(text(), flags=COMPONENTS_V2 | EPHEMERAL)["data"], {})
    assert not interaction.answer.private


async def test_over_http_an_answer_must_be_valid_single_and_within_three_seconds(site, discord):
    await (await site.start()).destroy()
    prompt, late = (discord.command(discord.servers[0], 1, "play") for _ in range(2))
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as http:

        async def code_for(path, body):
            async with http.post(f"/api/{path}", json=body) as response:
                return (await response.json()).get("code")

        callback = f"interactions/{prompt.id}/{prompt.token}/callback"
        assert await code_for(f"webhooks/{BOT_ID}/{prompt.token}", message(text())["data"]) == 10015
        assert await code_for(f"webhooks/{BOT_ID}/unknown", message(text())["data"]) == 50027
        assert await code_for(callback, message(row("a", "a"))) == 50035
        assert "unique" in discord.invalid.pop()
        assert await code_for(f"{callback}?with_response=1", message(text())) is None
        assert await code_for(callback, message(text())) == 40060
        await asyncio.sleep(3.05 - late.age)
        assert await code_for(f"interactions/{late.id}/{late.token}/callback", message(text())) == 10062
        assert await late.outcome() is None


@pytest.mark.parametrize(("query", "status"), [("", 204), ("?with_response=1", 200)])
async def test_a_copy_of_an_answer_comes_only_on_request(site, discord, query, status):
    await (await site.start()).destroy()
    asked = discord.command(discord.servers[0], 1, "play")
    url = f"http://127.0.0.1:{discord.port}/api/interactions/{asked.id}/{asked.token}/callback{query}"
    async with aiohttp.request("POST", url, json=message(text())) as response:
        assert response.status == status
    assert await asked.outcome()


async def test_a_lost_or_doubled_move_is_noticed(site):
    await site.start()
    alice = await site.join()
    await alice.advance()
    (move,) = alice.tapped[alice.look()[0]].values()
    for moves, revision, complaint in (("", 0, "lost a move"), (f"{move} {move}", 2, "was not tapped")):
        async with site.store() as store:
            await store.database.write(update(games).values(moves=moves, revision=revision))
        with pytest.raises(AssertionError, match=complaint):
            await check_games(site.url, [alice])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize(
    "dial",
    ["socket.create_connection(address)", "socket.socket().connect(address)"],
    ids=["look-up", "direct"],
)
@pytest.mark.parametrize(("host", "allowed"), [("127.0.0.1", True), ("127.0.0.2", False)])
def test_the_guard_lets_a_process_dial_only_127_0_0_1(dial, host, allowed):
    with socket.create_server((host, 0)) as ours:
        ours.setblocking(False)
        program = f"import socket, tests.loopback.launch; address = {ours.getsockname()}; {dial}"
        ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
        if allowed:
            ours.accept()[0].close()
        else:
            assert "The loopback guard refuses" in ran.stderr
            with pytest.raises(BlockingIOError):
                ours.accept()
