import pytest

from tests.audit.books import Books


@pytest.fixture
def books(house):
    return Books(house, house.add_table()).begin(10_000)
