import pytest

from tests.audit.books import Books
from tests.audit.patrons.conftest import later, pit  # noqa: F401


@pytest.fixture
def books(house):
    """A table with limits of 5 to 5,000, and 19,597 in its tray."""
    return Books(house, house.add_table()).begin(19_597)
