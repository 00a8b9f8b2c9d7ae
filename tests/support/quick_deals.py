"""Stand-ins for the seconds that searching for a daily or a race's deal takes."""

import random
from dataclasses import replace

from bot.play.deals.starters import starter_deals
from rules.solver.dealing import WEEK


def shipped_daily(variant, seed, weekday):
    return shipped_secret_deal(variant, WEEK[weekday], seed)


def shipped_secret_deal(variant, difficulty, seed):
    return replace(random.Random(seed).choice(starter_deals(variant, difficulty)), code="")
