"""The living post. Each test begins at noon on Thursday 1 January, with posting turned on."""

import re

import pytest

from bot.chat.core.cards import move_label
from bot.chat.core.link import DiscordLink
from bot.play.daily.dailies import Dailies
from bot.play.daily.stories import parting
from bot.play.people.standings import Standings
from bot.storage.people.records import Member
from tests.support.community import finish, requests


@pytest.fixture(autouse=True)
async def admin(world):
    admin = world.server.join("admin", admin=True)
    await world.skip(hours=12)
    await admin.slash("setup", channel=world.server.channel)
    return admin


async def next_post(world, reader, days=1):
    await world.skip(days=days)
    return world.server.posts(reader)[-1]


async def test_the_post_shows_who_has_played_and_their_stars_and_no_card(world, alice, bob):
    post = await next_post(world, alice)
    assert "Who goes first?" in post.text
    await finish(alice)
    await finish(bob, moves=2)
    await world.skip(seconds=15)
    assert "**Pyramid** · 2 have played\n⭐⭐⭐ alice\n☆ bob" in post.text
    assert not re.search("[♣♦♥♠]|Draw", post.text)
    assert all(edit.json["allowed_mentions"] == {"parse": []} for edit in requests(world, "PATCH"))


async def test_a_crowd_that_finishes_together_costs_two_edits_and_a_restart_loses_none(world, alice):
    post = await next_post(world, alice)
    for number in range(6):
        await finish(world.server.join(f"player{number}"), moves=1)
    await world.restart()
    await world.skip(seconds=20)
    assert "6 have played" in post.text
    assert len(requests(world, "PATCH")) <= 2


async def test_a_deleted_post_stays_deleted_and_the_next_day_has_its_own(world, alice, bob):
    post = await next_post(world, alice)
    world.env.backend.delete_message(world.server.channel.id, post.raw.id)
    for player in (alice, bob):
        await finish(player)
        await world.skip(minutes=1)
    assert (len(requests(world, "PATCH")), world.server.posts(alice)) == (1, [])
    assert "Both players won." in (await next_post(world, alice)).text


async def test_a_game_played_elsewhere_shows_only_once_it_is_entered_here(world, alice):
    post = await next_post(world, alice)
    await finish(world.new_server().join(alice))
    await world.skip(minutes=1)
    assert "alice" not in post.text
    await alice.slash("daily")
    await world.skip(minutes=1)
    assert "⭐⭐⭐ alice" in post.text


async def test_a_seven_way_tie_is_one_row(world, alice):
    for name in "gfedcba":
        await finish(world.server.join(name * 3))
    await finish(alice, moves=3)
    text = (await next_post(world, alice)).text
    assert re.search(r"🥇 \*\*7-way tie\*\*.*\n-# aaa, bbb, ccc, ddd, eee, fff, and ggg\n7 of 8 won\.", text)
    assert "alice" not in text


async def test_the_words_for_a_tie_are_not_cut_as_a_name_would_be(world, alice):
    await world.services.servers.change(world.server.guild.id, language="ru")
    for name in "abc":
        await finish(world.server.join(name * 3))
    assert "**ничья у 3 игроков**" in (await next_post(world, alice)).text


async def test_a_day_with_one_player_and_a_day_with_no_winner(world, alice, bob):
    await finish(alice)
    post = await next_post(world, alice)
    assert "One player, one win." in post.text
    assert post.labels[2:] == ["My review", "Watch the winner"]
    await finish(alice, moves=4)
    await finish(bob, moves=2)
    post = await next_post(world, alice)
    assert "2 tried, and nobody won." in post.text
    assert "Nobody here won" in (await post.tap("Watch the solution")).text


async def test_the_recap_names_the_choice_that_tripped_most_and_who_found_the_way(world, alice):
    won = await finish(alice)
    for name in ("x", "y", "z"):
        board = await world.server.join(name).slash("daily")
        await board.lose()
    lost = await board.game()
    move = next(
        at for at, pair in enumerate(zip(won.played, lost.played, strict=False), 1) if len(set(pair)) > 1
    )
    text = (await next_post(world, alice)).text
    assert f"3 left the winning way at the same choice, move {move}. alice found the way." in text


async def test_long_names_of_a_whole_crowd_fit_in_a_message(world, alice):
    crowd = [world.server.join(f"{number:02}" + "<@" * 15) for number in range(14)]
    await world.skip(days=3)
    for _day in range(2):
        for number, player in enumerate(crowd):
            for key in ("pyramid", "anubis"):
                await finish(player, key, moves=None if number % 2 else 1)
        await world.skip(hours=6)
        post = world.server.posts(alice)[-1]
        await world.skip(hours=18)
    assert "14 have played" in post.text
    assert "👑" in post.text
    assert "and 6 more" in post.text
    assert "<@<@" not in post.text


async def test_where_we_split_pictures_the_choice_and_counts_as_help(world, alice, bob):
    won, lost = await finish(alice), await finish(bob, skill=0)
    post = await next_post(world, bob)
    split, at = await (await post.tap("Where we split")).tap("Show it anyway"), parting(won, lost)
    position = won.start.play_all(won.played[:at])
    mine, theirs = (move_label(position, game.played[at]) for game in (lost, won))
    assert f"At move {at + 1} you played **{mine}**, and alice played **{theirs}**." in split.text
    assert split.private
    assert (await split.picture()).startswith(b"\x89PNG")
    assert (await (await split.tap("Practise this deal")).game()).assisted
    assert "You are the winner" in (await post.seen_by(alice).tap("Where we split")).text


async def test_watch_the_winner_asks_which_game_only_when_both_were_won(world, alice, bob):
    await world.services.players.change(bob.id, text_board=True)
    won = await finish(alice)
    post = await next_post(world, bob)
    replay = await (await post.tap("Watch the winner")).tap("Show it anyway")
    assert f"**alice** won in {len(won.played)} moves" in replay.text
    assert "You did not play" in (await post.tap("My review")).text
    await finish(alice)
    await finish(bob, "anubis")
    which = await (await next_post(world, bob)).tap("Watch the winner")
    assert "**bob** won" in (await which.tap("Anubis")).text


async def test_my_review_is_the_readers_own(world, alice, bob):
    game = await finish(alice)
    review = await (await next_post(world, alice)).tap("My review")
    assert review.private
    assert "Review" in review.text
    assert review.game_id == game.id


async def test_nobody_sees_a_game_that_is_open_hidden_or_from_another_server(world, alice, bob, admin):
    await finish(alice)
    await finish(bob, moves=2)
    message = await bob.slash("rules")
    for action in ("winner", "split"):
        assert "still playing" in (await message.send_id(f"{action}:2026-01-01")).text
    post = await next_post(world, bob)
    elsewhere = await world.new_server().join(bob).slash("rules")
    await admin.slash("setup", hide="alice")
    for reader in (elsewhere, post):
        for action in ("winner", "split"):
            assert "Nobody here won" in (await reader.send_id(f"{action}:2026-01-01")).text
    assert "alice" not in post.text


async def test_monday_crowns_and_if_the_bot_was_away_the_next_post_does(world, alice, bob):
    await finish(alice)
    await finish(bob, "anubis")
    assert "👑" not in (await next_post(world, alice, days=3)).text
    tuesday = await next_post(world, alice, days=2)
    await finish(bob)
    await world.skip(minutes=1)
    assert "champions\n**Pyramid** · alice" in tuesday.text
    assert "**Anubis** · bob" in tuesday.text
    assert "👑" not in (await next_post(world, alice)).text


async def test_only_a_monday_is_called_a_new_week(world, alice, admin):
    await finish(alice)
    monday = await next_post(world, alice, days=4)
    assert "A new week" in monday.text
    await world.services.servers.change(world.server.guild.id, crowned_on=None)
    sunday = await next_post(world, alice, days=6)
    assert ("👑" in sunday.text, "A new week" in sunday.text) == (True, False)


async def test_a_ping_has_a_plain_line_for_a_locked_phone_and_then_becomes_the_post(world, alice, admin):
    role = world.server.guild.create_role("players", mentionable=True)
    await admin.slash("setup", role=role)
    post = await next_post(world, alice)
    (sent,) = requests(world, "POST", "/messages")
    assert sent.json["content"] == f"<@&{role.id}> Today's dailies are here."
    assert "Who goes first?" in post.text


async def test_a_player_who_finishes_while_the_post_is_on_its_way_is_on_it(world, alice, monkeypatch):
    post = DiscordLink.post

    async def post_slowly(*arguments):
        await finish(alice)
        return await post(*arguments)

    monkeypatch.setattr(DiscordLink, "post", post_slowly)
    assert "⭐⭐⭐ alice" in (await next_post(world, alice)).text


async def test_a_crash_just_after_a_daily_ends_does_not_leave_the_player_off(world, alice, monkeypatch):
    post = await next_post(world, alice)
    await world.services.jobs.stop(1)
    monkeypatch.setattr(Dailies, "after_save", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await finish(alice)
    await world.restart()
    await world.env.settle()
    assert "⭐⭐⭐ alice" in post.text


async def test_an_edit_ranks_no_closed_day_again_until_a_player_is_renamed(world, alice, bob, monkeypatch):
    await finish(alice)
    post, ranked, ranking = await next_post(world, alice), [], Standings.ranking
    monkeypatch.setattr(Standings, "ranking", lambda *asked: ranked.append(asked[3].day) or ranking(*asked))
    await finish(bob)
    await world.skip(minutes=1)
    assert ranked == [2]
    await world.services.servers.see(Member(world.server.guild.id, alice.id, "Alicia"), "en")
    await finish(bob, "anubis")
    await world.skip(minutes=1)
    assert "Alicia" in post.text


async def test_the_story_of_many_games_is_found_in_the_worker_and_added_by_an_edit(world, alice, monkeypatch):
    monkeypatch.setattr("bot.play.daily.bulletins._FEW_GAMES", 1)
    await finish(alice)
    for name in "xy":
        await (await world.server.join(name).slash("daily")).lose()
    post = await next_post(world, alice)
    await world.services.background.finished()
    await world.skip(seconds=15)
    assert "2 left the winning way" in post.text
    assert "winning way" not in str(requests(world, "POST", "/messages")[0].json)
