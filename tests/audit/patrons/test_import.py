from datetime import date
from urllib.parse import quote

import pytest
from django.utils import timezone

from audit.models import Upload
from tables.errors import Refusal
from tables.floor.house import saving
from tables.models import Event, Patron, StaffToken
from tests.forms import answering, errors, imported, previewed, sent_on, soup
from tests.imports import counts, reading, refusal, sample
from tests.pit import Caller
from tests.workbooks import workbook

FIRST = [("0004711", "Test One", "P-100"), ("0070011", "Test Two", "P-200")]
END = date(2090, 12, 31)


@pytest.fixture
def send(house):
    def sent(content, by="compliance", **query):
        return house.callers[by].upload("patrons", content, **query)

    return sent


def listed():
    return list(Patron.objects.values_list("card", "name", "document"))


def exclusion(card):
    row = Patron.objects.get(card=card)
    return row.exclusion, row.excluded_from, row.excluded_until


@pytest.mark.parametrize(
    "again",
    [
        sample("patrons-first.csv"),
        sample("patrons-zeros-lost.csv"),
        sample("patrons-zeros-shown.xlsx"),
        'Card,Name\n"4,711",Test One\n="070011",Test Two',
    ],
    ids=["same", "lost", "shown", "grouped"],
)
def test_a_card_is_the_same_whatever_became_of_its_zeros(send, again):
    assert counts(send(sample("patrons-first.csv"))) == (2, 0)
    events = Event.objects.count()
    assert (counts(send(again)), listed(), Event.objects.count()) == ((0, 0), FIRST, events)


def test_zeros_that_a_cell_only_displays_belong_to_a_new_card(send):
    send(sample("patrons-zeros-shown.xlsx"))
    assert listed()[0][0] == "0004711"


@pytest.mark.parametrize("excluded", ["0004711", "4711", "4711.0"])
def test_an_exclusion_on_any_twin_that_a_house_holds_is_found(send, table, excluded):
    Patron.objects.bulk_create(Patron(card=card) for card in ("0004711", "4711", "4711.0", "47110"))
    assert counts(send(f"Card,Status\n{excluded},Self-excluded")) == (0, 1)
    for card in ("0004711", "4711", "04711", ";4711=2912?"):
        assert table.refuse("seats", {"seat": 1, "patron": card}) == "call-supervisor"
    table.accept("seats", {"seat": 2, "patron": "47110"})
    many = [*Patron.objects.values_list("pk", flat=True), *range(100, 130)]
    assert len(Patron.exclusions_of(many, timezone.now())) == 3


def test_no_new_twin_can_be_made_by_hand(send, house):
    send(sample("patrons-first.csv"))
    assert (
        house.callers["manager"].post("patrons/", {"card": "4711"}).json()["code"] == "card-taken"
    )


def test_a_null_is_no_document(send):
    send(sample("patrons-first.csv"))
    assert counts(send(sample("patrons-nulls.csv"))) == (1, 0)
    for none in ("None", "-", "0", "n.a.", "#N/A", "saknas", "(null)"):
        assert counts(send(f"Card,Name,Document\n4711,NULL,{none}")) == (0, 0)
    assert listed() == [*FIRST, ("5001", "Test Three", "")]
    assert not Patron.objects.get(card="5001").is_identified
    assert not Patron(name="Stored long ago", document="NULL").is_identified


@pytest.mark.parametrize(
    ("names", "documents"),
    [
        (["-", "Unknown", "None", "(blank)", "#REF!"], ["Not on file", "#VALUE!", "nincs adat"]),
        (
            ["Teszt Erd?s", "Teszt Erdõs", "Teszt ErdÅ\u2018s", "Teszt Erdos"],
            ["****2345", "999999999"],
        ),
        (["????? ?????", "Erdős"], ["12345", "12345.0", "Passport", "XXX-XX-2345"]),
    ],
)
def test_a_poor_copy_never_replaces_a_good_name_or_document(send, names, documents):
    send("Card,Name,Document\n1,Teszt Erdős,0012345")
    rows = [*(f"1,{name}," for name in names), *(f"1,,{each}" for each in documents)]
    assert counts(send("\n".join(["Card,Name,Document", *rows]))) == (0, 0)
    assert listed() == [("1", "Teszt Erdős", "0012345")]


def test_a_good_name_replaces_a_poor_one(send):
    send("Card,Name,Document\n1,Teszt Erdõs,Seen\n2,Test Old,Not on file\n3,Null,****1234")
    assert counts(send("Card,Name,Document\n1,Teszt Erdős,P-1\n2,Test New,")) == (0, 2)
    assert listed() == [("1", "Teszt Erdős", "P-1"), ("2", "Test New", ""), ("3", "Null", "")]


@pytest.mark.parametrize(
    "headings",
    [
        "Acct #,FNAME,LNAME,Govt ID",
        "Player Card #,Player First Name,Player Last Name,Driver's License",
        "member_id_no,given_name,family_name,ID No.",
        "رقم العضوية,الاسم الأول,اسم العائلة,رقم الهوية",
    ],
)
def test_other_systems_headings_are_known(send, headings):
    counts(send(f"{headings}\n0004711,Test,One,P-100"))
    assert listed() == FIRST[:1]


def test_a_swipe_with_a_slash_in_it_may_stand_in_a_route(send, house):
    send("Card,Name\n900123045,Test Ten")
    route = f"patrons/{quote('%B900123045^TEST/TEN^2912?', safe='')}/"
    assert house.callers["manager"].get(route).json()["card"] == "900123045"
    assert house.callers["manager"].get(f"{route}notes/").status_code == 200


def test_a_membership_list_gives_an_exclusion_and_no_patron_called_total(send):
    answer = send(sample("patrons-membership.csv"))
    assert (counts(answer), answer.json()["skipped"]) == (
        (2, 0),
        {"4": "A total or a remark: Total 2"},
    )
    assert listed() == [("6001", "Test Four", ""), ("6002", "Test Five", "")]
    assert exclusion("6001") == ("", None, None)
    assert exclusion("6002") == ("self-excluded", None, date(2030, 12, 31))


@pytest.mark.parametrize(
    "footer",
    [
        "Total: 1,",
        "Grand total,1",
        ",Summa 1",
        "1,",
        "(1 rows),",
        "Összesen,1",
        "---,---",
        ",1",
        "Number of members:,1",
        "1,records",
        "1,Total members",
        "Average,",
    ],
)
def test_a_footer_is_left_out(send, footer):
    assert counts(send(f"Card,Name\nSUM-7,Test One\n{footer}")) == (1, 0)


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Status", "BARRED", ("barred", None, None)),
        ("Status", "Självavstängd", ("self-excluded", None, None)),
        ("Status", "Permanently banned", ("barred", None, None)),
        ("Status", "Self-excluded until 31 Dec 2090", ("self-excluded", None, END)),
        ("Status", "Barred 2020-01-02 to 2090-12-31", ("barred", date(2020, 1, 2), END)),
        ("Status", "Barred since 2020-01-02", ("barred", date(2020, 1, 2), None)),
        ("Status,From,To", "Barred,1/2/2020,12/31/2090", ("barred", date(2020, 1, 2), END)),
        ("Status,Excluded until", "Barred,9999-12-31", ("barred", None, None)),
        ("Status,Excluded until", "Barred,Indefinite", ("barred", None, None)),
        ("Status,Excluded until", "Active,2090-12-31", ("barred", None, END)),
        ("Status,Excluded until", "Active,2020-12-31", ("", None, None)),
        ("Status,Expires", "Gold,2090-12-31", ("", None, None)),
        ("Status,Self-excluded", "Active,Y", ("self-excluded", None, None)),
        ("Self-excluded until", "2090-12-31", ("self-excluded", None, END)),
        ("Status", "Terminated", ("barred", None, None)),
        ("Status", "Barred for life", ("barred", None, None)),
        ("Status", "Active (self-excluded until further notice)", ("self-excluded", None, None)),
        ("Exclusion type", "Voluntary", ("self-excluded", None, None)),
        ("Card status,Exclusion status", "Active,Self-excluded", ("self-excluded", None, None)),
        ("Ban expiry", "2090-12-31", ("barred", None, END)),
        ("Born,Barred until", "12/25/1980,01/02/2090", ("barred", None, date(2090, 1, 2))),
        ("Status,Exclusion reason,Note", "Barred,Fight,Banned by the GM", ("barred", None, None)),
        ("Excluded,Excluded from", "No,2020-01-31", ("", None, None)),
        ("Blocked", "N", ("", None, None)),
        ("Excluded", "No", ("", None, None)),
    ],
)
def test_an_exclusion_may_be_written_in_many_ways(send, headings, cells, expected):
    counts(send(f"Card,Name,{headings}\n1,Test One,{cells}"))
    assert exclusion("1") == expected


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        ("Active,", END),
        ("Barred,2089-01-31", END),
        ("Barred,2020-01-31", END),
        ("Barred,2091-01-31", date(2091, 1, 31)),
        ("Barred,", None),
    ],
)
def test_an_import_never_lifts_or_shortens_an_exclusion(send, cells, last):
    send("Card,Status,Excluded until\n01,Self-excluded,2090-12-31")
    counts(send(f"Card,Status,Excluded until\n1,{cells}"))
    assert exclusion("01") == ("self-excluded", None, last)


def test_a_new_document_does_not_free_a_second_card(send):
    send("Card,Name,Document,Status\n1,A,AB 123456,Barred\n2,A,ab-123456,")
    assert counts(send("Card,Name,Document\n1,A,CD 999999\n2,A,EF 888888", "supervisor")) == (0, 2)
    assert Patron.objects.get(card="2").is_excluded(timezone.now())


def test_an_exclusion_of_a_merged_card_goes_to_the_person(send, house):
    send("Card,Name\n1,A\n2,A")
    house.callers["manager"].post("patrons/1/merge/", {"into": "2"})
    assert counts(send("Card,Name,Status\n1,B,Barred")) == (0, 1)
    assert (exclusion("2")[0], listed()[1][1]) == ("barred", "A")
    house.callers["manager"].post("patrons/1/unmerge/")
    assert (exclusion("1")[0], exclusion("2")[0]) == ("barred", "barred")


def test_only_someone_who_may_exclude_imports_an_exclusion_or_explains_it_away(send, office):
    content, supervisor = sample("patrons-membership.csv"), office("supervisor")
    assert "Row 3: Only a manager" in refusal(send(content, "supervisor"))
    page = previewed(supervisor, "patrons", content)
    page = sent_on(supervisor, page, **answering(page, {"Status": "Not read"}))
    assert "Row 3: Only a manager" in errors(page)
    assert listed() == []
    send(content)
    assert counts(send(content, "supervisor")) == (0, 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sample("patrons-comma.csv"), "Row 2: It has more cells"),
        ("Card,Name,Document\n1,A,\n2,Six,Test,", "Row 3: It has more cells"),
        ("Card,Name,Document\n2,Six, Test", "Row 2: A comma may have cut"),
        ('Card,Name,Note\n1,A,"open\n2,B,', "Row 2 cannot be read"),
        ("Card,Name\nA-1,A\nA-1,B", "Row 3: Row 2 has the same card"),
        ("Card,Name\n01,A\n1,B", "Row 3: Row 2 has the same card"),
        ("Card,Name\nA-1,A\n,No card", "Row 3: It has no whole card"),
        ("Card,Name\nA-1,A\n1.2E+11,X", "Row 3: A spreadsheet has rounded"),
        (f"Card,Name\nA-1,A\nB,{'x' * 101}", "Row 3: Name may have 100"),
        ("Card,Name,Status\n,Test Page 2,Barred", "Row 2: It has no whole card"),
        ("Card,First name\n1,A", "No column is taken for Last name"),
        ("Card,Name,Status\n1,A,SE", "Row 2: The status 'se' is not known"),
        ("Card,Name,Remark\n1,A,Self-excluded in May", "Is the column 'Remark' the one for"),
        ("Card,Name,SE exclusion flag\n1,A,Y", "Is the column 'SE exclusion flag'"),
        ("Card,Status,Until\n1,Barred,01/02/2090", "Row 2: '01/02/2090' can be read in two"),
        ("Card,Status,End date\n1,Barred,2020-01-31\n2,Active,2020-01-31", "'End date'"),
        ("Card,Name,Exclusion status\n1,A,Active", "The status 'active' is not known"),
        ("Card,Name,Status\n1,A,Previously barred", "is not known"),
        ("Card,Name,SE Flag\n1,A,Y", "Is the column 'SE Flag'"),
        ("Card,Name,Description\n1,A,SELF_EXCLUDED", "Is the column 'Description'"),
        ("Card,Status,Expiry\n1,Barred,2020-01-31", "Is the column 'Expiry'"),
        ("Card,Status,Born,Until\n1,Barred,12/25/1980,1/2/2090\n2,,25/12/1980,", "two ways"),
        ("Card,Status,Excluded from\n1,Active,2020-01-31", "'active + excluded from' is not"),
        ("Card,Status,Note\n1,Barred,Banned until 2090-12-31", "Is the column 'Note'"),
        ("Card,Name\n7.0011e4,A", "Row 2: A spreadsheet has rounded"),
        (workbook(["Card", "Status"], [1, "#REF!"]), "Row 2: A formula has an error"),
        (sample("patrons-windows-1250.csv"), "not Unicode"),
    ],
    ids=range(27),
)
def test_a_doubtful_list_loads_nothing(send, content, message):
    assert message in refusal(send(content))
    assert listed() == []


def test_a_file_that_is_not_unicode_loads_with_its_encoding_named(send):
    counts(send(sample("patrons-windows-1250.csv"), encoding="windows-1250"))
    counts(send(sample("patrons-windows-1256.csv"), encoding="cp1256"))
    assert [name for _, name, _ in listed()] == ["Teszt Erdős", "Teszt Szűcs", "اختبار سبعة"]
    assert "not text" in refusal(send(sample("patrons-windows-1256.csv"), encoding="punycode"))


def test_the_page_uses_the_languages_code_page_until_another_is_chosen(office):
    manager, content = office("manager"), sample("patrons-windows-1256.csv")
    manager.cookies["django_language"] = "hu"
    assert "Erdős" in previewed(manager, "patrons", sample("patrons-windows-1250.csv")).text
    garbled = previewed(manager, "patrons", content)
    assert "اختبار سبعة" not in garbled.text
    seen = sent_on(manager, garbled, encoding="cp1256")
    assert (listed(), "اختبار سبعة" in seen.text) == ([], True)
    sent_on(manager, seen)
    assert (listed(), Upload.objects.count()) == ([("6301", "اختبار سبعة", "")], 1)
    assert "اختبار سبعة" in previewed(office("supervisor"), "patrons", content).text


def test_what_a_person_settles_holds_for_a_token_that_can_do_nothing_else(house, office):
    holder = StaffToken(staff=house.staff["compliance"], name="Members", only_imports="patrons")
    system, manager = Caller(house.http, holder.new_token()), office("manager")
    saving.save_staff_token(holder, None)
    nightly = "Members\nRef;Who;Status\n{};Test One;SE".format
    assert "No column is taken for Card number" in refusal(system.upload("patrons", nightly(1)))

    page = previewed(manager, "patrons", nightly(1))
    page = sent_on(manager, page, **answering(page, {"Ref": "Card number", "Who": "Name"}))
    page = sent_on(manager, page, **answering(page, {"'se'": "Self-excluded"}))
    assert [each.text for each in soup(page).select(".headlines dd")] == ["1", "0", "0", "0"]
    assert sent_on(manager, page).status_code == 302

    assert counts(system.upload("patrons", nightly(2))) == (1, 0)
    assert exclusion("2")[0] == "self-excluded"
    others = system.get("patrons/1/"), system.post("patrons/"), system.upload("staff", "")
    assert {answer.status_code for answer in others} == {403}


def test_a_preview_loads_nothing_and_a_key_is_for_one_file(send):
    content = sample("patrons-first.csv")
    rows = send(content, preview="1").json()["rows"]
    assert ([(r["card"], r["name"], r["document"]) for r in rows], listed()) == (FIRST, [])
    assert "preview" in refusal(send(content, preview="yes"))
    assert [counts(send(content, key="night")) for _ in range(2)] == [(2, 0)] * 2
    assert send("Card,Name\n9,A", key="night").status_code == 422


def test_a_load_does_not_undo_what_was_saved_after_it_was_planned(send, house):
    send("Card,Name\n1,A")
    planned = reading("patrons")("Card,Name\n1,B")
    house.callers["manager"].post("patrons/1/", {"exclusion": "barred"})
    with pytest.raises(Refusal, match="Send it again"):
        planned.save()
    assert exclusion("1")[0] == "barred"


def test_names_in_parts_are_joined_in_their_languages_order(office):
    imported(office("manager"), "patrons", "Kártya;Vezetéknév;Keresztnév\n1;Erdős;Teszt")
    imported(office("manager"), "patrons", "Card,Surname,Name\n2,Null,Test")
    assert [name for _, name, _ in listed()] == ["Erdős Teszt", "Test Null"]


def test_a_sum_under_a_column_that_is_not_read_is_left_out(send):
    assert counts(send("Card,Name,Points\n7,A,5\n,,5")) == (1, 0)


def test_a_patron_who_is_called_sum_is_no_total(send):
    assert counts(send("Card,Name,Status\n1,Sum,Barred")) == (1, 0)


def test_a_list_with_no_headings_is_assigned_by_hand_and_its_exclusions_are_noticed(office):
    manager = office("manager")
    page = sent_on(manager, previewed(manager, "patrons", "1,A,\n2,B,Barred"), top="-1")
    assert "Is the column '3' the one for Status?" in errors(page)
    columns = {"1": "Card number", "2": "Name", "3": "Status"}
    sent_on(manager, sent_on(manager, page, **answering(page, columns)))
    assert (listed(), exclusion("2")[0]) == ([("1", "A", ""), ("2", "B", "")], "barred")
