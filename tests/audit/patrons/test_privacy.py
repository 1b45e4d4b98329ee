import json

import pytest
from django.db import connection

from audit.disputes import steps
from audit.integrity.tasks import seal
from audit.integrity.verifying import whole
from audit.shifts.tasks import sweep
from tables.models import Event, Note, Patron
from tests.forms import imported, soup, submit


def dump():
    """Every row of every table as text, with the bytes of files and of the trail spelt out."""
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names(include_views=True):
            cursor.execute(f'SELECT * FROM "{table}"')
            rows += cursor.fetchall()
    return repr(
        [[bytes(v) if isinstance(v, memoryview) else v for v in row] for row in rows]
    ).lower()


def erase(pit, status=409):
    return pit.post("compliance", "patrons/P-17/erase/", status).get("code")


def test_a_patron_is_erased_only_when_nothing_is_open_and_then_leaves_no_trace(pit, office):
    staff = pit.house.staff
    submit(office("manager"), "/admin/tables/patron/1/change/", document="Passport ZX99")
    pit.seat(1)
    pit.table.accept("buy-ins", {"amount": "2000", "seat": 1})
    pit.post("supervisor", "tables/BJ1/markers/", patron="P-17", amount="100")
    round = pit.lose(10)
    pit.table.accept("rulings", {"ruling": "void"} | pit.house.approval("vera  QUILLFEATHER asked"))
    case = steps.open_dispute(staff["supervisor"], round, 1, 100, "A claim", "Ms Quillfeather")
    assert erase(pit) == "seated"
    pit.seat(1, None)
    assert erase(pit) == "marker-owed"
    pit.post("supervisor", "tables/BJ1/repayments/", marker=1, amount="100")
    [cash_case] = pit.cases()
    assert erase(pit) == "case-open"
    pit.post("compliance", f"cash-cases/{cash_case['id']}/close/", reference="Quillfeather 1")
    assert erase(pit) == "dispute-open"
    steps.decide(case.number, staff["auditor"], False, 0, "No")
    assert erase(pit) == "retained"
    pit.policy(retention_years=0)
    pit.table.close_shift()
    sweep()
    held = office("compliance").get("/patrons/1/privacy/?format=json").json()
    assert (held["details"][0]["document"], len(held["notes"])) == ("Passport ZX99", 5)
    traces = "quillfeather", "zx99", "p-17"
    assert all(trace in dump() for trace in traces)
    assert submit(office("compliance"), "/patrons/1/privacy/", sure="on").status_code == 302
    assert not any(trace in dump() for trace in traces)
    seal()
    assert faults() == []
    assert "ERASED-1" in pit.report("cash")


def faults():
    return whole.verify(replay=True).faults


def test_a_former_employee_is_erased(pit, office):
    admin, dealer = office("admin"), pit.house.hire("zquill", "dealer", name="Zed Inkwell")
    pit.table.accept("dealer/sign-in", pit.house.credentials("zquill"))
    round = pit.lose(10)
    page = f"/staff/{dealer.pk}/privacy/"
    assert "still work here" in soup(admin.get(page)).select_one("#obstacle").text
    submit(admin, f"/admin/tables/staff/{dealer.pk}/change/", is_active=None)
    assert "keeps these records" in soup(admin.get(page)).select_one("#obstacle").text
    assert json.loads(admin.get(f"{page}?format=json").content)["rounds"] == [round]
    pit.policy(retention_years=0)
    assert submit(admin, page, sure="on").status_code == 302
    assert not any(trace in dump() for trace in ("zquill", "inkwell"))
    seal()
    assert faults() == []


def test_each_persons_look_is_on_the_record_but_not_each_reload(pit, office):
    before = Event.objects.filter(kind="patron-seen").count()
    for role in ("supervisor", "supervisor", "cashier"):
        office(role).get("/patrons/1/")
    assert Event.objects.filter(kind="patron-seen").count() == before + 2


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_list_goes_out_and_comes_back_unchanged(pit, office, format, language):
    pit.add("0042", '=Åsa, "Ö"; O\'Hara', document="-12")
    manager, rows = office("manager"), list(Patron.objects.values_list("card", "name", "document"))
    file = manager.get(f"/patrons/file/?format={format}", headers={"Accept-Language": language})
    Patron.objects.update(name="", document="")
    for _ in range(2):
        imported(manager, "patrons", file.content)
        assert list(Patron.objects.values_list("card", "name", "document")) == rows


def test_a_namesakes_notes_are_neither_exported_nor_erased(pit):
    pit.add("TWIN")
    pit.lose(10)
    pit.table.accept("rulings", {"ruling": "void"} | pit.house.approval("For Vera Quillfeather"))
    assert pit.house.callers["manager"].get("patrons/TWIN/export/").json()["notes"] == []
    pit.post("compliance", "patrons/TWIN/erase/")
    assert "for vera quillfeather" in dump()


@pytest.mark.parametrize(
    ("name", "theirs", "strangers"),
    [
        ("Berg", ["BERG's bet", "(berg)"], ["Bergåker", "Öberg", "Berg-Larsson", "Anna  Berg"]),
        ("Åsa Öberg", ["åsa öberg asked", "A\u030aSA\nÖBERG."], ["Åsa Öbergå", "Asa Oberg"]),
        ("Eva Lind", ["Eva Linds kort", "Eva Lind's card"], ["Eva Lindström", "Linds"]),
        ("Nagy Pál", ["NAGY PÁL"], ["Nagy Pálé", "Nagy Pálma"]),
        ("علي", ["قال علي، لا", "\u200fعَلِيّ"], ["عليه أن يدفع", "فعلي", "محمد علي"]),
        ("İpek Strauß", ["IPEK STRAUSS"], ["İpek Straußberg"]),
    ],
)
def test_a_name_is_matched_as_whole_words_in_any_case_and_script(pit, name, theirs, strangers):
    for card, called in ("X-1", name), ("X-2", "Anna Berg"), ("X-3", "محمد علي"):
        pit.add(card, called)
    for text in (*theirs, *strangers):
        Note.keep(text)
    held = pit.house.callers["manager"].get("patrons/X-1/export/").json()
    assert sorted(held["notes"]) == sorted(theirs)
    pit.post("compliance", "patrons/X-1/erase/")
    assert sorted(Note.objects.values_list("text", flat=True)) == sorted(strangers)


def test_the_register_is_searched_in_any_letter_case(pit, office):
    pit.add("X-1", "Åsa Öberg")
    pit.add("X-2", "Nagy Pál")
    for typed, card in ("åsa öberg", "X-1"), ("NAGY PÁL", "X-2"):
        page = soup(office("supervisor").get("/admin/tables/patron/", {"q": typed}))
        assert [link.text for link in page.select("#result_list tbody a")] == [card]
