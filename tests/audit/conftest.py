import pytest

from tests.audit.books import Books
from tests.audit.clocked import Clock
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
