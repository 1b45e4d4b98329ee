from audit.integrity.verifying import whole
from tables.floor.house import saving
from tables.models import Staff


def switch(house, username, on):
    staff = Staff.objects.get(username=username)
    staff.is_active = on
    saving.save_staff(staff, house.staff["admin"])


def test_a_leaver_who_is_switched_on_again_has_no_old_token_or_session(house, office):
    browser, colleague = office("manager"), office("auditor")
    for on in False, True:
        switch(house, "manager", on)
    assert house.callers["manager"].get("tables/").status_code == 401
    assert [each.get("/reports/").status_code for each in (browser, colleague)] == [302, 200]
    assert whole.verify().faults == []


def test_nor_has_one_whose_token_was_not_revoked_when_they_left(house):
    Staff.objects.filter(username="manager").update(is_active=False)
    switch(house, "manager", on=True)
    assert house.callers["manager"].get("tables/").status_code == 401
