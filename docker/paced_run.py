"""The container's command: `pyramid-bot run`, started at most once in five minutes.

Discord resets the token of a bot that opens 1,000 sessions in a day. Docker's own back-off forgets a crash
once the container has run for ten seconds, so a crash loop could get there within hours. This pace allows
288 a day for each shard, and does not delay the restart of a bot that had been running well.
"""

import os
import signal
import sys
import tempfile
import time
from pathlib import Path

PACE_SECONDS = 300
# Outside the volume: it outlives a restart, but a container made anew after a fix starts at once.
LAST_START = Path(tempfile.gettempdir(), "pyramid-bot-started")


def main() -> None:
    # A container's first process ignores any signal that it has no handler for.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit())
    since = abs(time.time() - LAST_START.stat().st_mtime) if LAST_START.exists() else PACE_SECONDS
    if since < PACE_SECONDS:
        wait = PACE_SECONDS - since
        print(f"The last start was {since:.0f} s ago. Waiting {wait:.0f} s to spare Discord.", flush=True)
        time.sleep(wait)
    LAST_START.touch()
    os.execvp("pyramid-bot", ["pyramid-bot", "run"])


if __name__ == "__main__":
    main()
