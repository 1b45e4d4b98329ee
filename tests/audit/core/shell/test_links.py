from audit.models import Shift
from tests.audit.books import example
from tests.forms import soup


def link(page, section, text):
    found = [each for each in soup(page).select(f'[aria-label="{section}"] a') if each.text == text]
    return found[0]["href"] if found else None


def test_names_lead_from_the_month_to_a_day_a_table_a_shift_and_a_dealers_rounds(house, office):
    example(house)
    manager, day = office("manager"), Shift.objects.get().gaming_day
    month = manager.get("/month/")
    assert f"first={day.replace(day=1)}" in link(month, "By table", "BJ1")
    of_the_day = manager.get(link(month, "By gaming day", str(day)))
    url = link(of_the_day, "By table", "BJ1")
    assert url.endswith(f"={day}&last={day}&table=BJ1")
    of_the_table = manager.get(url)
    assert link(of_the_table, "By table", "BJ1") == "/admin/audit/shift/?table=BJ1"
    shift = manager.get(link(of_the_table, "Shifts", "1"), follow=True)
    dealer = manager.get(link(shift, "By dealer", "Dealer"))
    pace = "Rounds an hour, for the number of players"
    rounds = manager.get(link(dealer, "Against the house", pace))
    assert "1,250.00" in soup(rounds).select_one("#content tbody").text


def test_a_name_is_plain_text_if_two_share_it_or_if_its_page_would_refuse(house, office):
    example(house)
    assert link(office("auditor").get("/reports/access/"), "Staff access", "cashier")
    assert not link(office("manager").get("/reports/access/"), "Staff access", "cashier")
    table = "Dealers' rounds an hour"
    assert link(office("manager").get("/reports/floor/"), table, "Dealer")
    house.hire("namesake", "dealer", name="Dealer")
    assert not link(office("manager").get("/reports/floor/"), table, "Dealer")


def test_the_register_calls_barred_only_who_is_barred_today(house, office):
    for card, until in ("P1", "2020-01-01"), ("P2", "2999-01-01"):
        barred = {"card": card, "exclusion": "barred", "excluded_until": until}
        assert house.callers["manager"].post("patrons/", barred).status_code == 201
    register = soup(office("supervisor").get("/admin/tables/patron/"))
    assert [each.text for each in register.select(".field-excluded_today")] == ["-", "Barred"]


def test_digests_event_ranges_and_hand_histories_are_folded_away(house, office):
    example(house)
    auditor = office("auditor")
    page = auditor.get("/admin/audit/shift/1/change/", follow=True)
    folded = soup(page).select("details.technical:not([open]) td:first-child")
    assert [each.text for each in folded] == ["Events covered", "Digest"]
    assert link(page, "Slips", "2") == "/cage/slips/2/"
    round = soup(page).select_one('[aria-label="Every round"] a')["href"]
    assert soup(auditor.get(round)).select_one("details.technical:not([open]) #history")
