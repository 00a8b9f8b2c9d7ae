"""Quick ways to a race and through it."""

from bot.play.races.lobbies import Person, Terms, Venue
from bot.play.races.outages import PULSE

HERE = Venue(server_id=10, channel_id=11)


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
