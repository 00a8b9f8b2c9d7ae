import pytest


@pytest.fixture(autouse=True)
def _budgets_count_work(solver_clock):
    pass
