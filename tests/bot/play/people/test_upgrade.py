"""A database that the release before stars has used, on its last day: Thursday 1 January 2026."""

from datetime import date

import pytest

from bot.play.people.standings import Period
from bot.storage.people.records import Member
from tests.bot.storage.test_schema import RELEASED, restore
from tests.support.dailies import SERVER, try_of

# Tomorrow's row, which is stored ahead, and six more days of the week before, by a second player.
MORE = """
INSERT INTO days VALUES('2026-01-02', 1767312000, 1767402000);
INSERT INTO members (server_id, player_id, name, hidden) VALUES(10, 2, 'Old hand', 0);
INSERT INTO results VALUES
    (10, 'pyramid', '2025-12-22', 2, 'a', 1, 1, 0, 0, 50, 38),
    (10, 'pyramid', '2025-12-23', 2, 'b', 1, 0, 0, 2, 50, 28),
    (10, 'pyramid', '2025-12-24', 2, 'c', 0, 0, 8, 20, 20, 20),
    (10, 'pyramid', '2025-12-25', 2, 'd', 0, 0, 28, 52, 0, 0),
    (10, 'pyramid', '2025-12-26', 2, 'e', 1, 0, 27, 50, 2, 1),
    (10, 'pyramid', '2025-12-27', 2, 'f', 1, 0, 18, 30, 9, 10),
    (10, 'pyramid', '2025-12-28', 2, 'g', 1, 0, 23, 40, 9, 5);
"""


@pytest.fixture
async def upgraded(new_site, database_url, tmp_path):
    dump = tmp_path / RELEASED[0].name
    dump.write_text(RELEASED[0].read_text(encoding="utf-8") + MORE, encoding="utf-8")
    await restore(dump, database_url)
    new_site.at(-4)
    await new_site.start()
    return new_site


async def test_old_results_keep_their_points_and_gain_stars_sums_and_crowns(upgraded):
    table = await upgraded.table(Period.ALL_TIME)
    assert [(each.total.played, each.total.points, each.total.stars) for each in table] == [
        (6, 102, 3),
        (1, 43, 3),
    ]
    (crown,), _ = await upgraded.standings.roll(SERVER, 0, 5)
    assert (crown.monday, crown.name, crown.points) == (date(2025, 12, 22), "Old hand", 101)
    assert "first-three-stars" in (await upgraded.standings.daily_stats(1)).badges


async def test_stars_score_from_the_first_day_that_opens_after_the_upgrade(upgraded):
    await upgraded.play(3)
    assert [each.total.points for each in await upgraded.table(Period.TODAY)] == [43, 43]
    upgraded.at(-3, 0.5)
    await upgraded.start()
    begun = await try_of(upgraded.services, 1, "anubis", None)
    await upgraded.services.dailies.opened_by(begun, Member(SERVER, 1, "one"))
    begun = await upgraded.services.games.save(begun.after(begun.position.legal_moves()[0]))
    await upgraded.services.games.give_up(begun)
    (old,) = await upgraded.table(Period.YESTERDAY, "anubis")
    assert old.total.points == 45 - old.total.score < begun.points
    await upgraded.play(3)
    assert [each.total.points for each in await upgraded.table(Period.TODAY)] == [82]
    assert (await upgraded.table(Period.ALL_TIME))[0].total.points == 43 + 82
