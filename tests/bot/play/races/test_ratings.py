import asyncio
import random
from itertools import permutations

import pytest

from bot.play.races.outages import PULSE
from bot.play.races.ratings import FIRST_RATING, SAME_DAY, Rating, skills_after
from bot.storage.races.records import Phase, Skill, Unrated
from tests.support.races import HERE, game_in, give_up, lobby_of, race_of, solve, stay_up


async def table(services):
    return {row.player_id: row.rating for row in await services.races.ratings.table(HERE.server_id)}


async def outcome(services, race_id):
    """Why a finished race is unrated, and the gain of each player whom it rated."""
    race = await services.races.referee.settle(race_id)
    assert (race.phase, race.rated) == (Phase.OVER, race.unrated_because is None)
    rated = [racer for racer in race.racers if racer.rating_after]
    return race.unrated_because, {each.player_id: each.rating_after - each.rating_before for each in rated}


async def move_and_leave(services, race_id, player):
    game = await game_in(services, race_id, player)
    await services.games.save(game.after(game.deal.solution[0]))
    await services.races.lobbies.leave(race_id, player, forfeit=True)


async def thrown(services, winner, *losers, race_id=None):
    """A race in which each makes one move, and all but the winner leave."""
    race_id = race_id or await race_of(services, winner, *losers)
    for loser in losers:
        await move_and_leave(services, race_id, loser)
    await give_up(services, race_id, winner, after_moves=1)
    return await outcome(services, race_id)


async def test_ten_races_without_a_move_earn_nothing(services, races):
    for _ in range(10):
        race_id = await race_of(services, 1, 2)
        await races.lobbies.leave(race_id, 2, forfeit=True)
        await give_up(services, race_id, 1)
        assert await outcome(services, race_id) == (Unrated.TOO_FEW_MOVED, {})
    assert await table(services) == {}


async def test_ten_races_of_one_move_each_are_worth_less_than_two_and_stay_provisional(
    services, races, clock
):
    gains = []
    for _ in range(10):
        clock.pass_(minutes=1)
        gains.append((await thrown(services, 1, 2))[1][1])
    assert gains[:4] == [63, 25, 10, 5]
    assert (await table(services))[1] == (FIRST_RATING + sum(gains), 10, True)
    assert sum(gains) < 2 * gains[0]

    race_id = await race_of(services, 1, 2)
    await thrown(services, 1, 2, race_id=race_id)
    assert await races.ratings.provisional_after(await races.find(race_id)) == {1, 2}


async def test_the_same_two_count_in_full_again_the_next_day(services, clock):
    marks = []
    for _ in range(5):
        gain = (await thrown(services, 1, 2))[1][1]
        assert gain > 2 * (await thrown(services, 1, 2))[1][1] > 0
        marks.append((await table(services))[1].provisional)
        clock.now += SAME_DAY
    assert marks == [True, True, True, True, False]


async def test_two_who_meet_again_inside_larger_races_count_for_less(services):
    async def tie_for_last(*players):
        race_id = await race_of(services, *players)
        for player in players:
            await move_and_leave(services, race_id, player)

    # Ties leave everybody at 1000.
    for stranger in (3, 4, 5):
        await tie_for_last(1, 2, stranger)
    _, gains = await thrown(services, 1, 2, 6)
    # The duel with 2 counts for an eighth, and the one with the newcomer in full.
    assert -5 <= gains[2] < 0
    assert gains[6] < -25


async def test_races_of_the_same_two_that_end_together_count_as_repeats(services):
    both = [await race_of(services, 1, 2) for _ in range(2)]
    results = await asyncio.gather(*(thrown(services, 1, 2, race_id=race_id) for race_id in both))
    assert sorted(gains[1] for _, gains in results) == [25, 63]


async def test_a_rival_who_deletes_their_data_between_races_is_no_new_rival(services):
    for _ in range(6):
        await thrown(services, 1, 2)
        await services.players.erase(2)
    rating = (await table(services))[1]
    assert (rating.value < FIRST_RATING + 2 * 63, rating.provisional) == (True, True)


async def test_only_those_who_moved_and_are_not_hidden_are_rated_and_a_leaver_is_last(services, races):
    race_id = await race_of(services, 1, 2, 3, 4, 5)
    await services.posts.set_hidden(await services.servers.member(HERE.server_id, 3), True)
    await solve(services, race_id, 2)
    await races.lobbies.leave(race_id, 2, forfeit=True)
    await solve(services, race_id, 3)
    await give_up(services, race_id, 4)
    await races.lobbies.leave(race_id, 5, forfeit=True)
    await give_up(services, race_id, 1, after_moves=1)
    assert await outcome(services, race_id) == (None, {1: 63, 2: -63})


async def test_a_hidden_player_feeds_nobody(services):
    race_id = await race_of(services, 1, 2)
    await services.posts.set_hidden(await services.servers.member(HERE.server_id, 2), True)
    assert await thrown(services, 1, 2, race_id=race_id) == (Unrated.TOO_FEW_LISTED, {})


@pytest.mark.parametrize("size", range(2, 26))
def test_among_equally_rated_players_a_better_place_gains_more_and_a_tie_the_same(size):
    chance = random.Random(size)
    for kinds in ([(25, 25 / 3)], [(chance.uniform(10, 40), chance.uniform(1, 8)) for _ in range(3)]):
        # Few scores make many ties, and those who left share the last place.
        scores = [-1 if chance.random() < 0.2 else chance.randrange(size) for _ in range(size)]
        places = [1 + sum(other > score for other in scores) for score in scores]
        field = [(Skill(player, *chance.choice(kinds), 0), place) for player, place in enumerate(places)]
        after = skills_after(field, lambda *_: 0)
        for (one, place), (other, other_place) in permutations(field, 2):
            if (one.mu, one.sigma) == (other.mu, other.sigma) and place <= other_place:
                lead = after[one.player_id].mu - after[other.player_id].mu
                assert lead > 0 if place < other_place else lead == 0


@pytest.mark.parametrize("size", [2, 8, 25])
def test_a_large_field_moves_a_rating_no_further_than_a_duel(size):
    after = skills_after([(Skill(place, 25, 25 / 3, 0), place) for place in range(1, size + 1)], lambda *_: 0)
    assert [Rating.of(skill).value for skill in (after[0], after[-1])] == [1063, 937]
    assert all(8 < skill.sigma < 25 / 3 for skill in after)


@pytest.mark.parametrize(
    ("minutes", "outages", "why"),
    [
        (8, [10], None),
        (1, [10], None),
        (8, [8] * 20, None),
        (8, [70], Unrated.OUTAGE),
        (8, [30, 30, 30], Unrated.OUTAGE),
        (1, [30], Unrated.OUTAGE),
    ],
)
async def test_a_race_is_unrated_if_its_outages_add_up(services, clock, minutes, outages, why):
    race_id = await race_of(services, 1, 2, minutes=minutes)
    for seconds in outages:
        clock.pass_(seconds=seconds)
        await services.races.referee.attendance.pulse()
    assert await thrown(services, 1, 2, race_id=race_id) == (why, {} if why else {1: 63, 2: -63})


@pytest.mark.parametrize(("up_for", "why"), [(10, Unrated.OUTAGE), (55, None)])
@pytest.mark.parametrize("noted_first", [True, False])
async def test_an_outage_counts_until_the_time_limit(services, clock, up_for, why, noted_first):
    race_id = await race_of(services, 1, 2, minutes=1)
    await solve(services, race_id, 1)
    game = await game_in(services, race_id, 2)
    await services.games.save(game.after(game.deal.solution[0]))
    await stay_up(services, up_for)
    clock.pass_(hours=1)
    if noted_first:
        await services.races.referee.attendance.pulse()
    assert (await outcome(services, race_id))[0] == why


async def test_an_outage_between_the_deals_of_a_match_counts(services, races, clock):
    race_id = await race_of(services, 1, 2, deals=2)
    for player in (1, 2):
        await solve(services, race_id, player)
    await services.background.finished()
    clock.pass_(hours=1)
    assert await thrown(services, 1, 2, race_id=race_id) == (Unrated.OUTAGE, {})


async def test_a_wait_in_the_lobby_is_no_outage_and_without_races_the_pulse_rests(services, races, clock):
    race_id, pulse = await lobby_of(services, 1, 2), races.referee.attendance.pulse
    assert await pulse() > clock.now + 100 * PULSE
    clock.pass_(minutes=5)
    await races.lobbies.start(race_id, 1)
    assert (await thrown(services, 1, 2, race_id=race_id))[0] is None
    assert await pulse() > clock.now + 100 * PULSE
