import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.chat.core.words import plain
from bot.chat.views.fitting import SMALL_LINE, height_of
from bot.chat.views.tables.rows import standing_line
from bot.play.game.coach import known_solution
from bot.play.people.standings import Standing
from bot.storage.daily.records import Total
from bot.storage.daily.tables import results
from tests.support.dailies import play_daily


def places(table):
    return re.findall(r"^`?(\S+?)`? \*\*(.+?)\*\*", table.text, re.MULTILINE)


async def test_ties_share_a_place_whoever_played_first_or_paused(world, alice, bob):
    carol = world.server.join("carol")
    await play_daily(carol, moves=5)
    await play_daily(bob)
    board = await alice.slash("daily")
    await board.skip_through(known_solution(await board.game())[:5])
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
    for period in ("Today", "Yesterday", "Week", "Last week", "Month", "All-time"):
        table = await table.tap(period)
        points[period] = int(re.search(r"(\d+)\spts", table.text)[1])
    assert points == {
        "Today": 82,
        "Yesterday": 82,
        "Week": 82,
        "Last week": 82,
        "Month": 164,
        "All-time": 246,
    }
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
        await play_daily(world.server.join(f"win{number:02}"))
    await play_daily(alice, moves=1)
    public = await alice.slash("leaderboard")
    assert not public.private
    assert places(public)[-1] == ("13", "alice")
    before = public.text
    copy = await public.seen_by(bob).tap("Next")
    assert copy.private
    assert [name for _, name in places(copy)] == ["win10", "win11", "alice"]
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
    loud = world.server.join("@here")
    await play_daily(loud)
    world.server.guild.remove_member(loud.actor)
    table = await alice.slash("leaderboard")
    assert places(table) == [("🥇", plain("@here"))]
    assert not table.raw.message.mention_everyone


async def test_in_a_dm_it_says_what_to_do_instead(alice):
    assert "use it in one that has the bot" in (await alice.in_dm().slash("leaderboard")).text


async def test_stats_keep_a_streak_through_an_outage_and_practice_apart(world, alice):
    await play_daily(alice)
    await world.skip(days=1)
    lost = await play_daily(alice, moves=1)
    await world.restart(down_for=timedelta(days=2))
    await play_daily(alice)
    await (await alice.play()).give_up()
    stats = await alice.slash("stats")
    assert "3 days in a row" in stats.alt
    assert f"**Daily Pyramid**\n3 played · 2 won · {164 + lost.points}\xa0pts" in stats.text
    assert "**Practice**\n1 played · 0 won" in stats.text
    assert "⭐6 of 10 for bronze" in stats.text
    assert "Sun 4 Jan (3 stars), Sat 3 Jan (the bot was away), Fri 2 Jan (0 stars)" in stats.alt
    for _ in range(2):
        await world.skip(days=1)
    await world.services.players.change(alice.id, text_board=True)
    words = await alice.slash("stats")
    assert not words.raw.attachments
    assert "0 days in a row · Best: 3 days" in words.text
    assert "Badges: First daily, First win, Three stars." in words.text


async def test_stats_offer_ones_own_recent_games_and_a_trend_from_stored_marks(world, alice, bob):
    old = await play_daily(alice)
    await world.skip(hours=26)
    new = await play_daily(alice, moves=4)
    await world.services.background.finished()
    for game, marks in ((old, "s.sm.s"), (new, None)):
        await world.services.store.games.annotate(game.id, marks=marks)
    stats = await alice.slash("stats")
    offered = [part["custom_id"] for part in stats.parts(2)]
    assert offered[:3] == [f"review:{new.id}", f"review:{old.id}", f"watch:{old.id}"]
    assert "Sound choices: average 75%" in stats.alt
    theirs = await bob.slash("stats", player=alice.actor)
    assert "Thu 1 Jan · 82\xa0pts ⭐⭐⭐" in theirs.text
    assert theirs.labels == ["Daily Pyramid", "Daily Anubis"]


async def test_a_hidden_players_stats_look_like_a_newcomers(world, alice, bob):
    before = await bob.slash("stats", player=alice.actor)
    await play_daily(alice)
    await world.skip(days=8)
    assert "1 weekly crown" in (await bob.slash("stats", player=alice.actor)).alt
    await world.server.join("admin", admin=True).slash("setup", hide="alice")
    after = await bob.slash("stats", player=alice.actor)
    assert (after.text, after.alt) == (before.text, before.alt)
    assert "1 played" in (await alice.slash("stats")).text


async def test_the_roll_of_champions_opens_from_a_table_and_pages(world, alice, bob, monkeypatch):
    monkeypatch.setattr("bot.chat.features.standings.champions.PAGE_WEEKS", 1)
    for moves in (None, 3):
        await play_daily(alice, moves=moves)
        await play_daily(bob)
        await world.skip(days=7)
    table = await alice.slash("leaderboard")
    roll = await table.tap("Champions")
    assert roll.private
    assert "Week of Mon 5 Jan 2026\nPyramid · 82\xa0pts · **bob**" in roll.text
    assert (
        "Week of Mon 29 Dec 2025\nPyramid · 82\xa0pts · **alice**, **bob**" in (await roll.tap("Older")).text
    )
    assert "Older" not in roll.labels
    assert "Champions" not in table.text


@pytest.mark.parametrize(
    ("total", "one_day", "row"),
    [
        (Total(1, "alice", 1, 1, 82, 0, 0, 36, 3), True, "🥇 **alice** ⭐⭐⭐ 82 pts"),
        (Total(1, "alice", 1, 0, 58, 0, 4, 0, 1), True, "🥇 **alice** ⭐ 58 pts"),
        (Total(1, "alice", 1, 0, 40, 7, 12), True, "🥇 **alice** · 40 pts · 7 left"),
        (Total(1, "alice", 300, 99, 12345, stars=321), False, "🥇 **alice** ⭐321 · 12,345 pts"),
    ],
)
def test_a_row(total, one_day, row):
    assert standing_line(Standing(1, total), one_day=one_day).replace("\xa0", " ") == row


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
    for player, said in ((alice, "Tap **Play**"), (bob, "not finished"), (carol, "hidden you")):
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


async def test_a_table_shows_moves_only_where_they_decide_a_place_and_explains_itself(world, alice, bob):
    game = await play_daily(alice)
    await play_daily(bob)
    table = await alice.slash("leaderboard")
    assert table.text.count("82\xa0pts") == 2
    (key,) = [line for line in table.text.splitlines() if "1 pt per card, 10 per ⭐" in line]
    assert height_of(key) == SMALL_LINE
    quicker = update(results).filter_by(player_id=bob.id).values(moves=len(game.played) - 1)
    await world.services.store.database.write(quicker)
    table = await alice.slash("leaderboard")
    assert places(table) == [("🥇", "bob"), ("🥈", "alice")]
    assert f"82 in {len(game.played)}" in table.text.replace("\xa0", " ")
    assert "Fewer moves break a tie." in table.text
    assert "best 5 days" in (await table.tap("Week")).text


async def test_the_way_back_from_the_champions_keeps_the_game(alice):
    roll = await (await alice.slash("leaderboard", game="anubis")).tap("Champions")
    assert "**Daily Anubis** · week of" in (await roll.tap("This week")).text
    released = await roll.send_id("champions:0")
    assert "**Daily Pyramid** · week of" in (await released.tap("This week")).text


async def test_a_table_and_an_ending_point_to_their_own_game(alice):
    await play_daily(alice.in_dm(), "anubis")
    table = await alice.slash("leaderboard", game="anubis")
    assert "Tap **Play**" in table.text
    assert "`/daily game:Anubis date:yesterday`" in (await table.tap("Play")).text
    assert places(await alice.slash("leaderboard", game="anubis")) == [("🥇", "alice")]


async def test_stats_add_neither_the_stars_nor_the_points_of_the_two_games(alice):
    games = [await play_daily(alice, key) for key in ("pyramid", "anubis")]
    words = (await alice.slash("stats")).alt
    assert f"Thu 1 Jan ({max(game.stars for game in games)} stars)" in words
    for name, game in zip(("Pyramid", "Anubis"), games, strict=True):
        assert f"{name} points: average {game.points}," in words
