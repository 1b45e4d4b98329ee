import pytest

from tables.errors import Malformed
from tables.wording.money import from_stored, net_from_stored


def test_only_a_stored_net_may_be_negative(house):
    assert (from_stored("12.50"), net_from_stored("-12.50")) == (1250, -1250)
    with pytest.raises(Malformed, match="negative"):
        from_stored("-12.50")
