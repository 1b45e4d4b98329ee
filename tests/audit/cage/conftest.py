import pytest

from audit.core import indexing


@pytest.fixture(autouse=True)
def tables(house):
    """BJ1 has closed shifts 1 and 2, and BJ2 shift 3."""
    first, second = house.ready_table(), house.add_table("BJ2")
    first.accept("shift/change", by=first.supervisor)
    first.close_shift()
    second.open_shift()
    second.close_shift()
    indexing.catch_up()
    return first, second
