import re
from datetime import date, timedelta

import pytest

from bot.chat.core.words import plain
from bot.play.game.advice import known_solution
from tests.support.dailies import play_daily


def places(table):
    return re.findall(r"^`?(\S+?)`? \*\*(.+?)\*\*", table.text, re.MULTILINE)


async def test_ties_share_a_place_whoever_played_first_or_paused(world, alice, bob):
    carol = world.server.join("carol")
    await play_daily(carol, moves=5)
    await play_daily(bob)
    board = await alice.slash("daily")
    await board.play(known_solution(await board.game())[:5])
    await world.wait(hours=3)
    await board.win()
    assert places(await alice.slash("leaderboard")) == [("🥇", "alice"), ("🥇", "bob"), ("🥉", "carol")]


async def test_periods_add_up_points(world, alice):
    # Thursday 1 January to Monday 2 February.
    for days in (31, 1, 0):
        await play_daily(alice)
        await world.skip(days=days)
    table = await alice.slash("leaderboard", period="week")
    points = {}
    for period in ("Today", "Yesterday", "Week", "Month", "All-time"):
        table = await table.tap(period)
        points[period] = int(re.search(r"(\d+) pts", table.text)[1])
    assert points == {"Today": 43, "Yesterday": 43, "Week": 43, "Month": 86, "All-time": 129}
    assert "No results" in (await table.tap("Anubis")).text


async def test_a_result_enters_only_the_servers_where_it_was_opened_in_time(world, alice):
    second, late = world.new_server().join(alice), world.new_server().join(alice)
    await alice.slash("daily")
    await play_daily(alice.in_dm())
    assert "alice" in (await alice.slash("leaderboard")).text
    assert "No results" in (await second.slash("leaderboard")).text
    await second.slash("daily")
    assert "alice" in (await second.slash("leaderboard")).text
    await world.wait(hours=26)
    await late.slash("daily", date="yesterday")
    assert "No results" in (await late.slash("leaderboard", period="all-time")).text


async def test_paging_is_private_and_the_own_row_always_shows(world, alice, bob):
    for number in range(12):
        await play_daily(world.server.join(f"winner{number:02}"))
    await play_daily(alice, moves=1)
    public = await alice.slash("leaderboard")
    assert not public.private
    assert places(public)[-1] == ("13", "alice")
    before = public.text
    copy = await public.seen_by(bob).tap("Next")
    assert copy.private
    assert [name for _, name in places(copy)] == ["winner10", "winner11", "alice"]
    assert "Not on this table: you" in copy.text
    await copy.tap("Previous")
    assert "Page 1 of 2" in copy.text
    assert public.text == before


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("**a**_b_", r"\*\*a\*\*\_b\_"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<\u200b@\u200b123\\>"),
        ("[x](https://e.example)", "\\[x\\](https:\u200b//e.example)"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("a\n# b", r"a \# b"),
        ("\u202eabc\u200f", "abc"),
        ("שלום", "\u2068שלום\u2069"),
        ("||`a`||\\", r"\|\|\`a\`\|\|\\"),
        ("Zoë 👩\u200d🚀", "Zoë 👩\u200d🚀"),
    ],
)
def test_a_name_stays_plain_text(name, written):
    assert plain(name) == written


async def test_a_table_pings_nobody_and_outlasts_people_who_left(world, alice):
    loud = world.server.join(f"<@{alice.id}>")
    await play_daily(loud)
    world.server.guild.remove_member(loud.actor)
    table = await alice.slash("leaderboard")
    assert places(table) == [("🥇", plain(f"<@{alice.id}>"))]
    assert not table.raw.message.mentions


async def test_in_a_dm_it_says_what_to_do_instead(alice):
    assert "use it in one that has the bot" in (await alice.in_dm().slash("leaderboard")).text


async def test_stats_keep_streaks_through_a_restart_and_practice_apart(world, alice):
    for moves, days in ((None, 1), (1, 1), (None, 2), (None, 1)):
        await play_daily(alice, moves=moves)
        await world.restart(down_for=timedelta(days=days))
    await (await alice.play()).give_up()
    stats = await alice.slash("stats")
    assert "1 day · best 3" in stats.text
    lost = await world.services.dailies.own_game(alice.id, "pyramid", date(2026, 1, 2))
    assert f"**Daily Pyramid**\n4 played · 3 won · {129 + 28 - lost.position.score} points" in stats.text
    assert "**Practice**\n1 played · 0 won" in stats.text
    assert "Mon 5 Jan (won), Sat 3 Jan (won), Fri 2 Jan, " in stats.alt
    await world.wait(days=1)
    assert "0 days · best 3" in (await alice.slash("stats")).text


async def test_another_players_stats_show_only_this_server(world, alice, bob):
    await play_daily(alice)
    await play_daily(alice.in_dm(), "anubis")
    text = (await bob.slash("stats", player=alice.actor)).text
    assert "**Daily Pyramid**\n1 played" in text
    assert "**Daily Anubis**\n0 played" in text
    assert "Practice" not in text


async def test_a_public_table_calls_nobody_you(alice, bob):
    await play_daily(alice)
    public = await alice.slash("leaderboard")
    assert "(you)" not in public.text
    assert "**alice** (you)" in (await public.tap("Week")).text
    assert "Not on this table: bob" in (await bob.slash("leaderboard")).text


async def test_an_empty_table_says_why_a_player_is_not_on_it(world, alice, bob):
    carol = world.server.join("carol")
    await play_daily(alice.in_dm())
    await (await bob.slash("daily")).tap("Draw")
    await play_daily(carol)
    await world.server.join("admin", admin=True).slash("setup", hide="carol")
    for player, said in ((alice, "Open `/daily` here"), (bob, "not finished"), (carol, "hidden you")):
        table = await player.slash("leaderboard")
        assert said in table.text
        assert "first place" not in table.text
        assert table.private
    assert "first place" in (await world.server.join("dave").slash("leaderboard")).text


async def test_a_new_name_shows_as_soon_as_its_player_does_anything(world, alice, bob):
    await play_daily(alice)
    world.env.backend.get_guild(world.server.guild.id).members[alice.id].nick = "Cleopatra"
    await alice.slash("rules")
    assert places(await bob.slash("leaderboard")) == [("🥇", "Cleopatra")]
