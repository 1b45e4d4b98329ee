import pytest

from tables.floor.house import saving
from tables.models import Venue
from tests.audit.books import Books
from tests.audit.clocked import Clock
from tests.audit.counted import counted_table
from tests.audit.nights import Nights


@pytest.fixture
def books(house):
    return Books(house, house.add_table()).begin(10_000)


@pytest.fixture
def nights(house):
    return Nights(house)


@pytest.fixture
def clock(house, monkeypatch):
    return Clock(house, monkeypatch)


@pytest.fixture
def roulette(house):
    return counted_table(house).begin(20_000)


@pytest.fixture
def venue(house):
    def add(name="Harbour", **terms):
        saving.save_venue(row := Venue(name=name, **terms), None)
        return row

    return add
