"""A quick way through a daily, for tests about what comes after."""

from bot.play.game.advice import known_solution


async def play_daily(player, game="pyramid", moves=None):
    """Open today's daily and win it, or give up after `moves` moves. The moves skip only the buttons."""
    board = await player.slash("daily", game=game)
    games, playing = player.world.services.games, await board.game()
    for move in known_solution(playing)[:moves]:
        playing = await games.move(playing, move)
    return playing if playing.over else await games.give_up(playing)
