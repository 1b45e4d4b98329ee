import pytest

from tests.audit.counted.floor import counted_table


@pytest.fixture
def roulette(house):
    return counted_table(house).begin(20_000)
