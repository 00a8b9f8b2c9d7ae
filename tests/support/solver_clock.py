"""A clock for the solver that counts its work, so that a time budget buys the same on every machine."""

from contextlib import ExitStack, contextmanager
from importlib import import_module
from unittest.mock import patch

_MODULES_WITH_BUDGETS = ("search", "review", "dealing", "coach.hinting", "kernels.sweep")
# About what these take on a slow machine.
_READING_SECONDS, _STATE_SECONDS, _PLAYOUT_SECONDS = 50e-6, 3e-6, 30e-6


class _Clock:
    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        self.now += _READING_SECONDS
        return self.now

    def charging(self, kernel, cost):
        def charged(*arguments):
            self.now += cost(*arguments)
            return kernel(*arguments)

        return charged


def _cost_of_expanding(_tableau, _matchings, _weights, _parents, first, last, *_):
    return (last - first) * _STATE_SECONDS


def _cost_of_playing(_game, _deals, _reshuffled, _first_move, _players, _noise, _seed, endings, *_):
    return len(endings) * _PLAYOUT_SECONDS


@contextmanager
def counting_work():
    from rules.solver.kernels import sweep
    from rules.solver.sphinx import batch

    clock = _Clock()
    with ExitStack() as patches:
        for name in _MODULES_WITH_BUDGETS:
            patches.enter_context(patch.object(import_module(f"rules.solver.{name}"), "time", clock))
        for module, kernel, cost in (
            (sweep, "expand", _cost_of_expanding),
            (batch, "play_games", _cost_of_playing),
        ):
            patches.enter_context(patch.object(module, kernel, clock.charging(getattr(module, kernel), cost)))
        yield clock


def by_counted_work(job):
    """Run a job of the solver's process on that clock."""
    with counting_work():
        return job()
