"""A pytest plugin that shares the machine among xdist's workers. `python3 start.py test` asks for them."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The tests of the real process mostly wait, for Discord's deadlines and the database's.
WORKERS_PER_CORE = 2
MAX_WORKERS = 8

_POSITION = (
    "from rules import VARIANTS, Position; from rules.codes import DealCode; game = VARIANTS['anubis']; "
    "start = Position.deal(game, DealCode.of_seed(game, 2).deck)"
)
# One for each kernel.
_FIRST_CALLS = (
    "from rules.solver.search import warm_up; warm_up()",
    f"{_POSITION}; from rules.solver.sphinx.panel import grade; grade(start)",
)
_compilers = []


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Use none for a single file or for -s, where they would only be in the way."""
    one_file = len(config.args) == 1 and ".py" in config.args[0]
    if one_file or config.option.capture == "no":
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(WORKERS_PER_CORE * cores, MAX_WORKERS)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Fill Numba's cache once while the workers collect, or each would compile the solver for itself."""
    _compilers.extend(subprocess.Popen([sys.executable, "-c", call], cwd=ROOT) for call in _FIRST_CALLS)


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_node_collection_finished():
    for compiler in _compilers:
        compiler.wait()


def pytest_configure(config):
    if hasattr(config, "workerinput") and hasattr(os, "nice"):
        # The solver's process gives way to all others, and would starve unless they sink to its level.
        os.nice(19)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker starts on an equal run of the list. Put slow tests first in each, so that none is last."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers > 1:
        slow = [item for item in items if "site" in item.fixturenames]
        quick = [item for item in items if "site" not in item.fixturenames]
        total, items[:] = len(items), []
        for worker in range(workers):
            items += slow[worker::workers]
            room = max(0, total * (worker + 1) // workers - len(items))
            items += quick[:room]
            del quick[:room]


def pytest_collection_finish():
    # The libraries and the tests stay to the end, and walking them is most of every collection's cost.
    gc.freeze()
    # Nearly all that a test makes lives until it ends, so looking for garbage sooner finds none.
    gc.set_threshold(100_000, 5, 5)
