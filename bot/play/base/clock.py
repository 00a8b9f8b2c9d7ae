"""The one clock. It keeps Discord's time, so the host's may be as wrong as it likes."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

# A smaller correction is only the delay of a message on its way.
_JUMP_SECONDS = 2


def running_seconds() -> float:
    """Count the seconds that the host has run. Setting its clock does not change them."""
    return time.monotonic()


class Clock:
    """Tells the latest time that Discord has vouched for, plus the seconds run since.

    It can be behind, as after the host has slept, but not ahead: so no day closes, no embargo ends and
    nothing is deleted early. It never runs backwards. Discord's answer to the login sets it; before that it
    tells the host's time.
    """

    def __init__(self, host: Callable[[], datetime]) -> None:
        self._host = host
        self._started: float | None = None
        """The Unix time at which `running_seconds` was zero."""
        self._not_before = 0.0

    def __call__(self) -> datetime:
        if self._started is None:
            return self._host()
        return datetime.fromtimestamp(max(self._not_before, self._started + running_seconds()), UTC)

    @property
    def vouched_for(self) -> bool:
        return self._started is not None

    @property
    def seconds_run(self) -> float:
        return running_seconds()

    def hear(self, moment: datetime, at_most_seconds_ago: float = float("inf")) -> bool:
        """Take Discord's word that a moment has come, and say whether that made the clock jump."""
        earliest, before = moment.timestamp() - running_seconds(), self._started
        if before is None or before < earliest:
            self._started = earliest
            return before is None or earliest - before > _JUMP_SECONDS
        if before > earliest + at_most_seconds_ago:
            # The host counts its seconds a little too fast. The clock stands still until it is right again.
            self._not_before, self._started = self().timestamp(), earliest + at_most_seconds_ago
        return False
