"""A stand-in for the seconds that choosing a daily takes."""

import random
from dataclasses import replace

from bot.play.deals.starters import starter_deals
from rules.solver.dealing import WEEK


def shipped_daily(variant, seed, weekday):
    return replace(random.Random(seed).choice(starter_deals(variant, WEEK[weekday])), code="")
