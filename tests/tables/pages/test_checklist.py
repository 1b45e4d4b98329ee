from tables.models import Device, Staff
from tests.forms import confirmed, soup, submit, warnings


def left(browser):
    return soup(browser.get("/admin/")).select("#checklist li:not(.done)")


def test_each_step_is_ticked_by_doing_it_and_the_first_round_ends_the_list(house, office):
    admin = office("admin")
    assert "Check a rule set" in left(admin)[0].text
    assert (left(admin)[0].a, bool(left(office("manager"))[0].a)) == (None, True)
    assert left(office("auditor")) == []
    table = house.add_table()
    assert "opens the shift" in left(admin)[0].text
    table.open_shift()
    table.accept("dealer/sign-in", house.credentials("dealer"))
    assert "starts a shoe" in left(admin)[0].text
    table.accept("shoes")
    assert len(left(admin)) == 1
    table.deal("Ah")
    assert not soup(admin.get("/admin/")).select("#checklist")


def test_a_tablet_whose_code_was_never_used_leads_to_a_new_code(house, office):
    house.add_table(), Device.objects.update(revoked=True)
    admin = office("admin")
    submit(admin, left(admin)[0].a["href"], name="Left")
    assert soup(admin.get(left(admin)[0].a["href"])).select("#pair")


def test_a_supervisor_with_no_number_or_pin_is_asked_about_once(office):
    admin = office("admin")
    new = {"name": "Sue", "username": "sue", "roles": ["supervisor"], "new_password": "a long one"}
    for half in ({"number": "9"}, {"new_pin": "1234"}, {}):
        asked = submit(admin, "/admin/tables/staff/add/", **new, **half)
        assert "can neither open a shift" in warnings(asked)
    assert confirmed(admin, asked).status_code == 302
    sue = Staff.objects.get(username="sue")
    assert sue.check_password("a long one")
    assert submit(admin, f"/admin/tables/staff/{sue.pk}/change/", name="Susan").status_code == 302
