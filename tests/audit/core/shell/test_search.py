from datetime import timedelta

import pytest

from audit.core import indexing
from audit.disputes import steps
from audit.models import Round, Shift
from audit.patrons.events import PatronSeen
from tables.floor.house import saving
from tables.models import Event, Staff, Venue
from tests.audit.books import example
from tests.forms import soup


@pytest.fixture
def night(house):
    """Gives the id of the one round of shift 1 at BJ1, which has two slips and a dispute."""
    example(house)
    for card, name in ("P-17", "Vera Åkesson"), ("P-18", "Vera Berg"):
        house.callers["manager"].post("patrons/", {"card": card, "name": name})
    indexing.catch_up()
    round = Round.objects.get().id
    steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    return round


def found(browser, text):
    """Return the address that a search goes straight to, or else the titles that it lists."""
    page = browser.get("/search/", {"find": text})
    assert page.status_code in (200, 302)
    return page.get("Location") or [each.bdi.text for each in soup(page).select(".choices a")]


def test_a_single_exact_match_is_opened_and_several_are_listed(night, house, office):
    house.hire("owner", "manager", "supervisor")
    house.add_table("BJ10")
    day, dealer = Shift.objects.get().gaming_day, house.hire("tove", "dealer", name="Tove Öman")
    round, shift = f"/admin/audit/round/{night}/change/", "/admin/audit/shift/1/change/"
    browser = office("owner")
    wanted = {
        night: round,
        f" round {night.lower().replace('-', ' ')} ": round,
        "bj1": "/pit/#table-BJ1",
        "BJ": ["BJ1", "BJ10"],
        "Shift 1": shift,
        f"bj1 {day}": shift,
        f"{day:%Y/%m/%d}": shift,
        f"BJ10 {day}": [],
        f"BJ1 {day - timedelta(days=1)}": [],
        "slip #٢": "/cage/slips/2/",
        "dispute 1": "/admin/audit/dispute/1/change/",
        "1": ["Fill 1", "Dispute 1", "Table BJ1, shift 1"],
        "TOVE ÖMAN": f"/reports/dealers/{dealer.pk}/",
        dealer.number: f"/reports/dealers/{dealer.pk}/",
        "%p-17?": "/patrons/1/",
        "vera åkesson": "/patrons/1/",
        "ÅKES": ["P-17 Vera Åkesson"],
        "vera": ["P-17 Vera Åkesson", "P-18 Vera Berg"],
    }
    assert {text: found(browser, text) for text in wanted} == wanted


def test_each_role_finds_only_what_it_may_open(night, office):
    def hits(role):
        browser, asked = office(role), (night, "BJ1", "shift 1", "slip 1", "dispute 1", "P-17")
        places = {text.split()[0]: place for text in asked if (place := found(browser, text))}
        assert {browser.get(url, follow=True).status_code for url in places.values()} == {200}
        return set(places)

    assert hits("admin") == {"BJ1"}
    assert hits("compliance") == {"P-17"}
    assert hits("cashier") == {"BJ1", "shift", "slip", "dispute", "P-17"}
    assert hits("auditor") == {night, "BJ1", "shift", "slip", "dispute"}
    assert "Vera" not in office("auditor").get("/search/?find=berg").text


def test_nothing_is_found_outside_ones_venues(night, house, office):
    saving.save_venue(harbour := Venue(name="Harbour"), None)
    house.add_table("H1", venue=harbour)
    asked = night, "BJ", "1", "Dealer", str(Shift.objects.get().gaming_day)
    assert all(found(office("supervisor"), text) for text in asked)
    Staff.objects.filter(username="supervisor").update(venues=[harbour.pk])
    assert not any(found(office("supervisor"), text) for text in asked)
    assert found(office("supervisor"), "h1") == "/pit/#table-H1"


def test_a_look_at_patrons_is_recorded_only_if_one_was_shown(night, office):
    looks, cashier = Event.objects.filter(kind=PatronSeen.kind).order_by("seq"), office("cashier")
    looks = looks.filter(seq__gt=looks.last().seq)
    found(cashier, "nobody")
    found(office("auditor"), "vera")
    assert not looks.exists()
    found(cashier, "vera")
    found(cashier, "berg")
    assert list(looks.values_list("subject", flat=True)) == ["seen-search", "seen-2"]


def test_odd_text_finds_nothing_and_stays_text(night, office):
    manager = office("manager")
    for text in "", " ", "%", "_", "\\", "9" * 40, "²", "0000-00-00", "z " * 900, "\u200f", "<b>x":
        assert found(manager, text) == []
    assert "<b>x" not in manager.get("/search/", {"find": "<b>x"}).text


def test_an_old_shift_and_its_report_are_found_by_day_and_table(night, house, office):
    def listed(what, **asked):
        page = soup(office("auditor").get(f"/admin/audit/{what}/", asked))
        return len(page.select("#result_list tbody tr")), bool(page.select(".errorlist"))

    house.ready_table("BJ2")
    indexing.catch_up()
    day = Shift.objects.get(pk=1).gaming_day
    assert listed("shift", gaming_day=day, table="") == (2, False)
    for what in "shift", "report":
        assert listed(what, gaming_day=day, table="BJ1") == (1, False)
        assert listed(what, gaming_day=day - timedelta(days=400), table="BJ1") == (0, False)
        assert listed(what, gaming_day="soon") == (0, True)
