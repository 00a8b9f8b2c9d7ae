"""What a language adds to a tap of the real bot. Exits with 1 if it is over the target.

    python -m benchmarks.languages [--language ru] [--rounds 20]

Two groups play the same deals with the same moves, by turns, one in English and one in the language.
"""

import argparse
import asyncio
import statistics
import sys

from benchmarks.site import Site, cpu_meter, database, running
from bot.play.deals.starters import starter_deals
from rules import VARIANTS
from rules.solver.grading import Difficulty
from tests.loopback.player import Player

MOST_RATIO = 1.05
GROUP = 80
WARMING_ROUNDS = 2


async def seat(site: Site, language: str) -> list[Player]:
    deals, players = starter_deals(VARIANTS["anubis"], Difficulty.EASY), []
    for number in range(GROUP):
        player = Player(site.discord)
        panel = await player.command("settings").outcome()
        await site.discord.click(player.server, player.id, panel, f"language:{language}").outcome()
        players.append(await player.open(deal=deals[number % len(deals)].code))
    return players


async def cpu_of_a_round(site: Site, players: list[Player]) -> float:
    cpu = cpu_meter(lambda: [bot.process for bot in site.bots])
    for player in players:
        assert await player.follow(player.tap())
    return cpu()


async def measure(url: str, language: str, rounds: int) -> float:
    async with running(url, 1) as site:
        groups = [await seat(site, each) for each in ("en", language)]
        assert groups[0][0].board.text != groups[1][0].board.text
        ratios = []
        for number in range(WARMING_ROUNDS + rounds):
            # The second group finds the cards drawn already, so they take turns to go first.
            order = (0, 1) if number % 2 else (1, 0)
            spent = {side: await cpu_of_a_round(site, groups[side]) for side in order}
            ratios.append(spent[1] / spent[0])
    counted = ratios[WARMING_ROUNDS:]
    ratio, margin = statistics.geometric_mean(counted), 2 * statistics.stdev(counted) / rounds**0.5
    print(f"A tap in {language} takes {ratio:.3f} ± {margin:.3f} of the CPU of one in English")
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure what a language adds to a tap.")
    parser.add_argument("--language", default="ru")
    parser.add_argument("--rounds", type=int, default=20, help="of a tap for every player")
    args = parser.parse_args()
    with database(postgres=False) as url:
        return 0 if asyncio.run(measure(url, args.language, args.rounds)) <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
