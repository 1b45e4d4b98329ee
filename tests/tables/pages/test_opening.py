import pytest

from tables.floor.tray.ledger import Ledger
from tests.forms import soup, submit

PAGE = "/pit/BJ1/open/"


@pytest.fixture
def closed(house):
    return house.add_table()


def open_shift(office, **answers):
    page = submit(office("supervisor"), PAGE, "form.opening", **answers)
    return " ".join(each.text for each in soup(page).select(".notice, .errorlist"))


def opener(table):
    count = Ledger.of(table.state()["shift"]["id"]).opener
    return count and count.total


def test_the_pit_offers_to_open_only_a_closed_table(office, closed):
    assert soup(office("supervisor").get("/pit/")).select(f"a[href='{PAGE}']")
    assert (open_shift(office), opener(closed)) == ("", None)
    assert not soup(office("supervisor").get("/pit/")).select(f"a[href='{PAGE}']")
    assert "already open" in open_shift(office)


def test_a_count_needs_a_dealer_to_confirm_it(house, office, closed):
    chips, dealer = {"chip_10000": "20", "chip_500": "3"}, house.credentials("dealer")
    assert "second person" in open_shift(office, **chips)
    assert "do not match" in open_shift(office, **chips, **dealer | {"pin": "0"})
    assert "Only this role" in open_shift(office, **chips, **house.credentials("cashier"))
    assert "greater than or equal" in open_shift(office, chip_500="-1", **dealer)
    assert closed.state()["shift"] is None
    assert (open_shift(office, **chips, **dealer), opener(closed)) == ("", 2015_00)


def test_with_no_count_the_last_closer_is_handed_on_and_a_zero_is_an_empty_tray(
    house, office, table
):
    dealer = house.credentials("dealer")
    table.close_shift(chips={"100": 7}, witness=dealer)
    assert (open_shift(office), opener(table)) == ("", 700_00)
    table.close_shift()
    assert (open_shift(office, chip_500="0", **dealer), opener(table)) == ("", 0)
