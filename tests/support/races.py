"""Races for tests, on known cards."""

from bot.play.deals.starters import starter_deals
from bot.play.races.lobbies import Person, Terms, Venue
from bot.play.races.outages import PULSE
from bot.storage.races.records import RaceDeal
from rules import VARIANTS
from rules.cards import write_cards
from rules.moves import write_moves
from rules.solver.grading import Difficulty

HERE = Venue(server_id=10, channel_id=11)


def deal_known_cards(monkeypatch):
    """Spare each race its search."""

    async def find(_deals, race, _player_id):
        deal = starter_deals(VARIANTS[race.key], Difficulty.EASY)[0]
        cards, solution = write_cards(deal.deck), write_moves(deal.solution)
        return RaceDeal(deck=cards, difficulty="easy", par=deal.par, solution=solution, grader=1)

    monkeypatch.setattr("bot.play.races.deals.RaceDeals._find", find)


def person(number):
    return Person(number, f"player {number}")


async def lobby_of(services, *players, venue=HERE, **terms):
    race = await services.races.lobbies.open(person(players[0]), venue, Terms(**terms))
    for player in players[1:]:
        await services.races.lobbies.join(race.id, person(player))
    return race.id


async def race_of(services, *players, sphinx=None, **options):
    race_id = await lobby_of(services, *players, **options)
    await services.races.lobbies.start(race_id, players[0], sphinx=sphinx)
    return race_id


async def game_in(services, race_id, player):
    return (await services.races.game_for(race_id, player))[0]


async def solve(services, race_id, player):
    game = await game_in(services, race_id, player)
    return await services.games.save(game.after(*game.deal.solution[len(game.played) :]))


async def give_up(services, race_id, player, after_moves=0):
    game = await game_in(services, race_id, player)
    if after_moves:
        game = await services.games.save(game.after(*game.deal.solution[:after_moves]))
    return await services.games.give_up(game)


async def stay_up(services, seconds):
    """Move a test's own clock on as a running bot sees it. A bare jump is an outage."""
    while seconds > 0:
        services.clock._host.pass_(seconds=min(seconds, PULSE.seconds))
        await services.races.referee.attendance.pulse()
        seconds -= PULSE.seconds
