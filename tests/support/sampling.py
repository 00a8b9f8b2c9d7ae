"""A pytest plugin that runs a fixed sample of each large matrix, and all of it under `--exhaustive`."""

import random
from collections import defaultdict

import pytest


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="run matrices and seeded loops in full")


def pytest_configure(config):
    config.addinivalue_line("markers", "sampled(size): run only so many of the cases without --exhaustive")


@pytest.fixture(scope="session")
def exhaustive(pytestconfig):
    """Whether a long loop is to run in full."""
    return pytestconfig.getoption("exhaustive")


# Last, so that the sample is taken from what -k has left.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("exhaustive"):
        return
    matrices = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("sampled"):
            matrices[item.function, *marker.args].append(item)
    left_out = {case for (_, size), cases in matrices.items() for case in {*cases} - _sample(cases, size)}
    config.hook.pytest_deselected(items=[item for item in items if item in left_out])
    items[:] = [item for item in items if item not in left_out]


def _sample(cases, size):
    """Choose the same cases every time, with as many different values of each parameter as will fit."""
    values = {case: {(name, repr(value)) for name, value in case.callspec.params.items()} for case in cases}
    shuffled = random.Random(cases[0].originalname).sample(cases, len(cases))
    chosen, seen = set(), set()
    while shuffled and len(chosen) < size:
        case = max(shuffled, key=lambda case: len(values[case] - seen))
        shuffled.remove(case)
        chosen.add(case)
        seen |= values[case]
    return chosen
