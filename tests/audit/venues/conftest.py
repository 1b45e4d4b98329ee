import pytest

from tables.floor.house import saving
from tables.models import Venue


@pytest.fixture
def venue(house):
    def add(name="Harbour", **terms):
        saving.save_venue(row := Venue(name=name, **terms), None)
        return row

    return add
