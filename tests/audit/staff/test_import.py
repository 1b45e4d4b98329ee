from datetime import date

import pytest

from tables.floor.house import saving
from tables.models import Event, Staff
from tables.trail import writer
from tests.forms import answering, previewed, sent_on
from tests.house import PIN
from tests.imports import counts, refusal, sample
from tests.workbooks import workbook

HEADER = "Name,Staff number,Licence number,Licensed until,Roles\n"


@pytest.fixture
def send(house):
    return lambda content: house.callers["admin"].upload("staff", content)


def test_staff_are_added_then_brought_up_to_date_and_a_repeat_changes_nothing(send):
    rows = HEADER + "Åsa Öberg,0041,L-1,2031-01-31,\nSecond,42.0,,,Dealer / supervisor\nTotal,83\n"
    assert [counts(send(rows)) for _ in range(2)] == [(2, 0), (0, 0)]
    renewed = ["Namn", "Staff number", "Expiry"], ["", "0041", date(2033, 1, 31)]
    assert counts(send(workbook(*renewed))) == (0, 1)
    added = Staff.objects.filter(number__in=["0041", "42", "83"]).order_by("number")
    assert list(added.values_list("name", "roles", "licence", "licence_until")) == [
        ("Åsa Öberg", ["dealer"], "L-1", date(2033, 1, 31)),
        ("Second", ["dealer", "supervisor"], "", None),
    ]
    assert Event.objects.filter(kind="staff-details").count() == 1


def test_a_payroll_list_gives_a_dealer_who_can_sign_in_and_one_who_cannot(send, house):
    preview = house.callers["admin"].upload("staff", sample("staff-payroll.csv"), preview="1")
    assert [row["number"] for row in preview.json()["rows"]] == ["E2010", "E2011"]
    assert counts(send(sample("staff-payroll.csv"))) == (2, 0)
    eight = Staff.objects.get(number="E2010")
    assert (eight.name, eight.roles) == ("Test Eight", ["dealer"])
    assert eight.licence_until == date(2030, 11, 30)
    for staff in Staff.objects.filter(number__startswith="E"):
        staff.set_pin(PIN)
        saving.save_staff(staff, None)
    table = house.ready_table()
    for number in ("E2010", "2010"):
        state = table.accept("dealer/sign-in", {"number": number, "pin": PIN})
        assert state["dealer"]["name"] == "Test Eight"
    assert table.refuse("dealer/sign-in", {"number": "E2011", "pin": PIN}, status=403)


@pytest.mark.parametrize(
    ("heading", "cell", "is_active"),
    [
        ("Status", "Terminated 2020-05-01", False),
        ("Status", "Terminated 2099-05-01", True),
        ("Status", "On leave", True),
        ("Active", "No", False),
        ("Status", "Not active", False),
        ("Terminated", "Yes", False),
        ("Terminated", "No", True),
        ("Inactive", "TRUE", False),
        ("Termination date", "12/31/2020", False),
        ("Termination date", "", True),
    ],
)
def test_someone_who_has_left_is_switched_off(send, house, table, heading, cell, is_active):
    number = house.staff["dealer"].number
    counts(send(f"Employee ID,Name,{heading}\n{number},Dealer,{cell}"))
    assert bool(table.state()["dealer"]) == is_active
    counts(send(f"Employee ID,Status\n{number},Active"))
    assert Staff.objects.get(number=number).is_active == is_active
    assert (house.callers["dealer"].get("tables/BJ1/").status_code == 200) == is_active


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("B,52,L,soon,", "is not a date"),
        ("B,52,L,,juggler", "no role"),
        ("B,51,,,", "another row"),
        ("B,0101,,,", "zeros"),
        ("B,E51,,,", "the digits of 51"),
        ("B,52,,,admin", "own page"),
        ("B,,,,", "no staff number"),
        (",52,,,", "Name: This field cannot be blank"),
        ("B,5.2,,,", "Staff number: Use digits"),
    ],
)
def test_one_bad_row_loads_nothing(send, house, row, message):
    detail = refusal(send(f"{HEADER}A,51,,,\n{row}\n"))
    assert detail.startswith("Row 3")
    assert message in detail
    assert Staff.objects.count() == len(house.staff)


def test_an_unknown_status_and_the_last_admins_leaving_are_refused(send, house):
    assert "'garden leave'" in refusal(send("Number,Name,Status\n7,A,Garden leave"))
    number = house.staff["admin"].number
    assert "one active admin" in refusal(send(f"Number,Status\n{number},Terminated"))


def test_a_column_that_says_who_has_left_is_not_passed_over(send):
    assert "'Emp Stat' the one for Status?" in refusal(send("No,Name,Emp Stat\n7,A,Terminated"))


def test_lost_zeros_and_empty_words_change_nobody(send):
    counts(send("Employee #,Name,Gaming license\n0041,Åsa Öberg,L-1"))
    assert counts(send("Personnel No,Name,Licence\n0041,?sa ?berg,-")) == (0, 0)
    assert counts(send("Employee #,Name,Status\n41,Åsa Öberg,Terminated")) == (0, 1)
    asa = Staff.objects.get(number="0041")
    assert (asa.name, asa.licence, asa.is_active) == ("Åsa Öberg", "L-1", False)


def test_a_person_says_what_a_payrolls_positions_are(send, office):
    admin, payroll = office("admin"), "Number,Name,Position\n{},A,Pit boss\n{},B,Cook".format
    page = previewed(admin, "staff", payroll(1, 2))
    answers = answering(page, {"'Pit boss'": "Supervisor", "'Cook'": "leave it out"})
    assert sent_on(admin, sent_on(admin, page, **answers)).status_code == 302
    assert counts(send(payroll(3, 4))) == (1, 0)
    added = Staff.objects.filter(number__in="1234").order_by("number")
    assert [*added.values_list("number", "roles")] == [("1", ["supervisor"]), ("3", ["supervisor"])]


def test_a_change_that_lands_while_a_file_is_planned_is_kept(send, superuser, monkeypatch):
    assert counts(send(HEADER + "Åsa Öberg,0041,L-1,,\n")) == (1, 0)
    lock = writer.lock_house

    def switch_off_first():
        monkeypatch.setattr(writer, "lock_house", lock)
        superuser.execute("UPDATE tables_staff SET is_active = false WHERE number = '0041'")
        lock()

    monkeypatch.setattr(writer, "lock_house", switch_off_first)
    assert counts(send(HEADER + "Åsa Öberg,0041,L-2,,\n")) == (0, 1)
    assert Staff.objects.values_list("licence", "is_active").get(number="0041") == ("L-2", False)
