"""How long a race's players could not reach the bot. A race that lost too much time is not rated.

A process that dies cannot say so. Instead, whichever process receives a race's taps notes on the race every
few seconds that it is there, and a gap between two such notes is time down.
"""

import logging
from datetime import datetime, timedelta

from bot.play.base.clock import Clock
from bot.play.base.jobs import Jobs
from bot.play.base.link import Link
from bot.storage.races.races import RaceStore
from bot.storage.races.records import Phase, Race

PULSE = timedelta(seconds=10)
_MOST_SECONDS_DOWN = 60
_JOB = "attending races"
_IDLE = timedelta(days=1)

log = logging.getLogger(__name__)


def seconds_down(race: Race, now: datetime) -> int:
    """Add up the gaps of a race that is under way, the one since its last note included."""
    last_deal = race.phase == Phase.RUNNING and race.deal == race.deals
    until = min(now, race.ends_at) if last_deal else now
    gap = until - (race.attended_at or until)
    # On a busy machine every note is a little late, which must not add up to an outage.
    # The bot ran on after its last note, for half a pulse on average.
    return race.seconds_down + (int((gap - PULSE / 2).total_seconds()) if gap > 2 * PULSE else 0)


def was_interrupted(race: Race, now: datetime) -> bool:
    """Whether the bot was down for over a minute, or for over a quarter of a short time limit."""
    return seconds_down(race, now) > min(_MOST_SECONDS_DOWN, race.minutes * 60 / 4)


class Attendance:
    def __init__(self, store: RaceStore, clock: Clock, jobs: Jobs, link: Link) -> None:
        self._store = store
        self._clock = clock
        self._jobs = jobs
        self._link = link
        jobs.add(_JOB, self.pulse)

    def wake(self) -> None:
        self._jobs.wake(_JOB)

    async def pulse(self) -> datetime:
        """Note on each rated race under way that the bot is reachable."""
        try:
            races, now, link = await self._store.rated_under_way(), self._clock(), self._link
            ours = [race for race in races if link.connected and link.carries(race.server_id or 0)]
            await self._store.attend({race.id: seconds_down(race, now) for race in ours}, now)
        except Exception as error:
            # If this raised, the job would next run in a minute, and that minute would count as downtime.
            log.warning("Could not note that the races are attended: %s", error)
            return self._clock() + PULSE
        # Another process can start a race of this one's, and cannot wake it.
        return now + (PULSE if races or link.share < 1 else _IDLE)
