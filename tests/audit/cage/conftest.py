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


def drops_of(file):
    """Return the table, the shifts and the cash of each drop that an importer has planned."""
    return [
        (each["table"], [int(id) for id in each["shift"].split(",")], int(each["cash"] * 100))
        for each in (item.values for item in file.items)
    ]
