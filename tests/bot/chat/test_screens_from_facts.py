"""Screens drawn from made-up facts, with no bot and no database."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot.chat.core.screen import Audience, Download
from bot.chat.features.daily.share import share_screen
from bot.chat.features.learning.how_to_play import rules_screen
from bot.chat.features.practice.view import PracticeView
from bot.chat.features.preferences.settings import settings_screen
from bot.chat.features.privacy.data import erasing_screen, export_screen, privacy_screen
from bot.chat.features.races.commands import leaving_screen, open_races_screen
from bot.chat.features.races.ratings import ratings_screen
from bot.chat.features.races.scores import scores_screen
from bot.chat.features.races.screens import race_screen
from bot.chat.features.reminders.choosing import reminder_chooser, reminder_on_screen
from bot.chat.features.setup.panel import Panel, hour_chooser, more_screen, panel_screen
from bot.chat.features.setup.problems import Problem, Snag
from bot.chat.features.standings.champions import roll_screen
from bot.chat.features.standings.leaderboard import Table, leaderboard_screen
from bot.chat.features.standings.stats import games_screen, stats_screen
from bot.chat.views.board.modes import MODE_VIEWS
from bot.chat.views.tables.paging import Paging
from bot.language import speaking
from bot.play.daily.dailies import Unlisted
from bot.play.daily.reminders import ReminderState
from bot.play.game.actions import Status
from bot.play.game.game import Game, Mode
from bot.play.people.ranking import Period, Standing
from bot.play.people.records import DailyStats
from bot.play.people.standings import PracticeStats, Profile
from bot.play.races.ratings import Aftermath, Rated, Rating, Record
from bot.storage.daily.records import Crown, Day, PlayedDaily, Reminder, Total
from bot.storage.people.records import Member, Preferences, Server
from bot.storage.puzzles.records import Puzzler
from bot.storage.races.records import Phase, Race, Racer, Run
from rules import VARIANTS
from rules.shuffle import shuffled_deck
from rules.solver.coach.marks import Mark
from rules.solver.deal import Deal

NOW = datetime(2026, 5, 4, tzinfo=UTC)
TODAY = Day(NOW.date(), NOW, NOW + timedelta(hours=25))
WORDS = Preferences(1, text_board=True)
RECORD = DailyStats(
    TODAY.day,
    [PlayedDaily(TODAY.day, "pyramid", True, True, 72, 2, "a")],
    frozenset([TODAY.day]),
    frozenset(),
)


def says(screen):
    """A screen's text, then each button that can be tapped as [label]."""
    parts = screen.components()
    texts = [part["content"] for part in parts if "content" in part]
    controls = [control for part in parts for control in part.get("components", ())]
    labels = [f"[{each['label']}]" for each in controls if "label" in each and not each["disabled"]]
    return "\n".join([*texts, "".join(labels)]).replace("\u00a0", " ")


class MadeUp(Mode):
    key = "made-up"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setitem(MODE_VIEWS, MadeUp.key, PracticeView())
    deal = Deal(VARIANTS["pyramid"], shuffled_deck(b"facts", 1))
    return Game(id="a", player_id=1, mode=MadeUp(), deal=deal, status=Status.GAVE_UP)


def race(phase):
    racers = [Racer(lane=n, player_id=n, name=name) for n, name in enumerate(("Ann", "Bo", "Cy"), 1)]
    racers[0].rating_before, racers[0].rating_after = 1000, 1040
    runs = [Run(deal=1, lane=n, started_at=NOW, cleared=9 - n, points=9 - n) for n in (1, 2)]
    terms = {"key": "pyramid", "difficulty": "easy", "deals": 2, "minutes": 8, "phase": phase, "deal": 1}
    return Race(
        id="r", server_id=1, channel_id=1, began_at=NOW, ends_at=NOW, racers=racers, runs=runs, **terms
    )


@pytest.mark.parametrize(
    ("asked", "shown", "buttons"),
    [(-1, 1, "\n[Next]"), (1, 2, "\n[Previous][Next]"), (99, 3, "\n[Previous]")],
)
def test_every_table_turns_to_the_nearest_page_and_keeps_the_askers_row(asked, shown, buttons):
    ranking = [Standing(n, Total(n, f"P{n}", 1, 0, 50 - n)) for n in range(1, 22)]
    daily = says(leaderboard_screen(Table("pyramid", Period.WEEK, TODAY, ranking, 15, "P15"), asked))
    ratings = says(
        ratings_screen([Rated(n, f"P{n}", Rating(1000, 9, False)) for n in range(1, 22)], 15, asked)
    )
    assert f"Page {shown} of 3" in daily
    assert buttons + "[Play]" in daily
    assert ratings.endswith(buttons)
    for text, places in ((daily, (10, 11, 21)), (ratings, (8, 9, 21))):
        assert "`15` **P15**" in text
        assert [f"`{place}`" in text for place in places] == [page == shown for page in (1, 2, 3)]


def test_the_channel_is_not_told_why_somebody_is_missing():
    ranking = [Standing(1, Total(2, "Bo", 1, 0, 9))]
    table = Table("pyramid", Period.TODAY, TODAY, ranking, 1, "Ann", Unlisted.HIDDEN)
    public = leaderboard_screen(table, public=True)
    assert (public.audience, "hidden" in says(public)) == (Audience.CHANNEL, False)
    assert "Ann is not on this leaderboard." in says(public)
    assert "An admin has hidden you" in says(leaderboard_screen(table))


def test_the_roll_of_champions():
    crowns = [Crown(date(2026, 4, 27), "anubis", 1, "Ann", 300)]
    assert "Anubis: **Ann** · 300 points" in says(roll_screen(crowns, Paging(0, 1)))
    assert says(roll_screen(crowns, Paging(0, 1))).endswith("\n[This week]")
    assert says(roll_screen(crowns, Paging(0, 2))).endswith("\n[Older][This week]")


def test_stats_and_a_share(game):
    profile = Profile(RECORD, 2, {"a": 0.5}, PracticeStats(5, 3, 1), [game])
    own = says(stats_screen(1, "Ann", profile, WORDS))
    own += says(games_screen(profile, Record(4, 1, 3, 2, Rating(1040, 4, True)), Puzzler(1)))
    for words in ("2 weekly crowns", "average 50%", "1 unassisted", "Provisional rating 1040", "2 of 3 won"):
        assert words in own
    assert "Bo · in this server" in says(stats_screen(2, "Bo", Profile(RECORD), WORDS))
    assert not any(
        words in says(games_screen(Profile(RECORD), Record(), Puzzler(2))) for words in ("Practice", "Races")
    )
    shared = says(share_screen("*Ann*", game, RECORD, Mark.SOUND + Mark.MISTAKE))
    assert shared.startswith("**\\*Ann\\***")
    assert "72 points\n🔥 1-day streak\n🟩🟥" in shared


def test_a_race_from_lobby_to_podium():
    assert "**3 players:** Ann, Bo, Cy" in says(race_screen(race(Phase.LOBBY)))
    running = says(scores_screen(race(Phase.RUNNING), 1))
    assert "`2` **Bo**\n-# 7 points · Still playing\n**Cy**\n-# Not started" in running
    assert says(race_screen(race(Phase.BREAK), copy=True)).endswith("[Review][Join][Scores][Leave][Refresh]")
    over = race(Phase.OVER)
    assert "Ann wins the match!" in says(race_screen(over, Aftermath((*over.racers[:2], 3, 1), {1})))
    for words in ("🥈 **Bo**", "`3` **Cy**", "Provisional rating 1040 (+40)"):
        assert words in says(scores_screen(over, 1, provisional={1}))


def test_the_setup_panel_words_its_problems_as_it_is_drawn():
    panel = Panel(
        Server(1, channel_id=5, role_id=6, champion_role_id=7, post_failed=True),
        [Member(1, 2, "Bo", hidden=True, username="bo2"), Member(1, 3, "Bo")],
        next_post=NOW,
        existing={5, 7},
        place_problem=Problem(Snag.CANNOT_POST, ["Send Messages"]),
        ping_problem=Problem(Snag.PING_DELETED),
    )
    text = says(panel_screen(panel))
    for words in ("⚠️ I cannot post", "Send Messages", "[Ping no role]"):
        assert words in text
    mended = says(panel_screen(panel._replace(place_problem=None)))
    assert all(words in mended for words in ("in <#5>", "pings nobody"))
    assert "1 player is hidden" in says(more_screen(panel))
    assert not any(words in text for words in ("could not be sent", "pings nobody"))
    with speaking("de"):
        assert not any(words in says(panel_screen(panel)) for words in ("I cannot", "Send Messages"))


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: panel_screen(Panel(Server(1), invite="link")), "[add me to this server](link)"),
        (lambda: hour_chooser(Server(1, post_hour=9), TODAY, 9), "This hour is saved."),
        (lambda: reminder_chooser(None, TODAY, 9), "Not saved yet"),
        (
            lambda: reminder_chooser(Reminder(1, 9, ReminderState.CLOSED_DM, TODAY.day), TODAY, 9),
            "not send you a direct message",
        ),
        (lambda: reminder_on_screen(9, NOW), f"The next comes <t:{int(NOW.timestamp())}:R>"),
        (lambda: settings_screen(WORDS), "[Text board: on]"),
        (lambda: rules_screen("giza", WORDS), "the columns too"),
        (lambda: export_screen(Download(b"{}", "my-data.json")), "Everything stored about you"),
        (privacy_screen, "[Export my data][How long is it kept?][Delete my data]"),
        (erasing_screen, "[Yes, delete it][Keep my data]"),
        (lambda: leaving_screen("r"), "you would come last"),
        (lambda: open_races_screen([race(Phase.LOBBY)]), "[Pyramid race]"),
    ],
)
def test_the_smaller_screens(draw, words):
    assert words in says(draw())
