"""What the bot counts about its own work. Any layer may call these; `bot.ops` serves the figures.

Every label comes from a short, fixed list of names. Never pass an id or anything that a user typed.
"""

from prometheus_client import Counter, Gauge, Histogram

# Discord allows three seconds for the first response, so the buckets are finest below that.
_ANSWER_SECONDS = Histogram(
    "pyramid_answer_seconds",
    "Time from receiving a tap or command to having answered it",
    ["kind"],
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30),
)
_REFUSALS = Counter("pyramid_refusals", "Taps and commands that were turned down", ["reason"])
_LATE = Counter("pyramid_late_acknowledgements", "Taps and commands acknowledged after Discord's deadline")
_SOLVER_QUEUE = Gauge("pyramid_solver_queue", "Requests waiting for the solver")
_JOB_SECONDS = Histogram(
    "pyramid_job_seconds",
    "Time taken by each run of a timed job",
    ["job", "outcome"],
    buckets=(0.1, 1, 10, 60, 300),
)


def answered(kind: str, seconds: float) -> None:
    """`kind` names the command or the button's action."""
    _ANSWER_SECONDS.labels(kind).observe(seconds)


def refused(reason: str) -> None:
    _REFUSALS.labels(reason).inc()


def acknowledged_late() -> None:
    _LATE.inc()


def solver_queue(waiting: int) -> None:
    _SOLVER_QUEUE.set(waiting)


def job_ran(name: str, ok: bool, seconds: float) -> None:
    _JOB_SECONDS.labels(name, "ok" if ok else "failed").observe(seconds)
