from datetime import timedelta

import pytest
from django.utils import timezone

from tables.models import House, Patron
from tables.models.patron import document_key
from tests.forms import errors, soup, submit
from tests.imports import counts, refusal


def is_turned_away(pit, card, seat=1):
    answer = pit.table.send("seats", {"seat": seat, "patron": card})
    return answer.json().get("code") == "call-supervisor"


def test_an_excluded_patron_is_turned_away_without_a_reason_and_their_cards_still_count(pit):
    pit.post("compliance", "patrons/P-17/", exclusion="self-excluded")
    answer = pit.table.send("seats", {"seat": 1, "patron": "P-17"})
    assert (answer.status_code, answer.json()["code"]) == (409, "call-supervisor")
    assert "exclu" not in answer.text
    marker = {"patron": "P-17", "amount": "100"}
    assert pit.table.refuse("markers", marker, by=pit.books.supervisor) == "call-supervisor"
    round = pit.lose(10)
    pit.lose(10, seat=2)
    assert pit.watch() == [("excluded", "P-17")]
    pit.table.close_shift()
    [listed] = pit.books.figures("exceptions")
    assert [each["round"] for each in listed if each["type"] == "excluded"] == [None, round]


@pytest.mark.parametrize("retyped", ["", "AB 123465"])
def test_only_whoever_may_exclude_lifts_an_exclusion_by_correcting_a_document(pit, retyped):
    pit.post("compliance", "patrons/P-17/", document="Passport AB 123456", exclusion="barred")
    pit.post("cashier", "patrons/", card="P-99", document="AB 123456")
    pit.post("cashier", "patrons/P-99/", document=retyped)
    pit.post("manager", "patrons/P-99/", credit_limit="100")
    assert is_turned_away(pit, "P-99")
    pit.post("compliance", "patrons/P-99/", document="CD 654321")
    assert not is_turned_away(pit, "P-99")


def test_an_exclusion_holds_on_its_days_and_reaches_someone_who_is_seated(pit):
    today = House.current().gaming_day(timezone.now())
    past = {"excluded_until": str(today - timedelta(1))}
    pit.post("compliance", "patrons/P-17/", exclusion="barred", **past)
    pit.seat(1)
    assert pit.watch() == []
    pit.post("compliance", "patrons/P-17/", excluded_until=str(today))
    assert pit.watch() == pit.watch() == [("excluded", "P-17")]
    assert pit.table.state()["seated"][0]["patron"] is None


def test_freeing_the_seat_does_not_call_the_pit_off_but_lifting_the_exclusion_does(pit):
    pit.post("compliance", "patrons/P-17/", exclusion="barred")
    for seat in (1, 2):
        pit.table.refuse("seats", {"seat": seat, "patron": "P-17"})
    pit.seat(1, None)
    assert pit.watch() == [("excluded", "P-17")] * 2
    pit.post("compliance", "patrons/P-17/", exclusion="")
    assert pit.watch() == []
    assert pit.table.state()["seated"][0]["patron"] == "P-17"


def test_a_merge_keeps_an_exclusion_unless_it_has_ended(pit):
    pit.add("OLD", exclusion="barred", excluded_until="2020-01-31")
    pit.add("NOW", exclusion="barred")
    pit.post("compliance", "patrons/P-17/", exclusion="barred", excluded_from="2099-01-01")
    assert not pit.post("supervisor", "patrons/OLD/merge/", into="P-17")["excluded"]
    assert pit.post("supervisor", "patrons/NOW/merge/", into="P-17")["excluded"]


@pytest.mark.parametrize(
    ("one", "other", "are_same"),
    [
        ("Passport AB 123456", "ab-123456", True),
        ("ID no. 19800101-1234", "198001011234", True),
        ("جواز ١٢٣٤٥٦", "123456", True),
        ("AB123456", "CD123456", False),
        ("Passport 123", "Licence 123", False),
        ("Passport, seen", "Passport, seen", False),
    ],
)
def test_a_document_is_known_however_it_is_written(one, other, are_same):
    assert (document_key(one, "A name") == document_key(other, "Another")) == are_same


@pytest.mark.parametrize("way", ["api", "import"])
def test_a_second_card_with_the_same_document_is_turned_away(pit, office, way):
    pit.post("compliance", "patrons/P-17/", document="Passport AB123456", exclusion="barred")
    pit.post("supervisor", "patrons/P-17/", document="")  # which disarms nothing
    pit.add("OTHER", document="Passport AB123457")
    if way == "api":
        assert pit.add("SECOND", "V. Q.", document="ab 123456")["excluded"]
    else:
        counts(
            pit.house.callers["manager"].upload(
                "patrons", "Card,Name,Document\nSECOND,V. Q.,ab 123456"
            )
        )
    assert (is_turned_away(pit, "SECOND"), is_turned_away(pit, "OTHER", 2)) == (True, False)
    marker = {"patron": "SECOND", "amount": "100"}
    assert pit.table.refuse("markers", marker, by=pit.books.supervisor) == "call-supervisor"
    assert pit.watch() == [("excluded", "SECOND")]
    facts = soup(office("cashier").get("/patrons/3/")).select_one(".facts").text
    assert "P-17 has the same document or card number: Barred" in facts
    pit.post("compliance", "patrons/P-17/", exclusion="")
    assert (pit.watch(), is_turned_away(pit, "SECOND")) == ([], False)


def test_an_exclusion_reaches_someone_who_is_seated_on_another_card(pit):
    pit.add("SECOND", document="AB123456")
    pit.add("MERGED", document="AB123456")
    pit.post("supervisor", "patrons/P-17/", document="Another one, 777777")
    pit.post("supervisor", "patrons/MERGED/merge/", into="P-17", confirmed=True)
    pit.seat(1, "SECOND")
    pit.post("compliance", "patrons/P-17/", exclusion="barred")
    assert pit.watch() == [("excluded", "SECOND")]


def test_an_old_card_is_turned_away_and_nobody_else_can_take_its_number(pit, office):
    pit.post("supervisor", "patrons/P-17/", card="P-18")
    assert pit.table.refuse("seats", {"seat": 1, "patron": "P-17"}) == "no-such-patron"
    pit.post("compliance", "patrons/P-18/", exclusion="barred")
    pit.post("supervisor", "patrons/P-18/", card="P-19")
    assert all(is_turned_away(pit, card) for card in ("P-17", "P-18", "P-19"))
    assert pit.post("supervisor", "patrons/", 409, card="P-17")["code"] == "card-taken"
    added = submit(office("cashier"), "/admin/tables/patron/add/", card="P-18")
    assert "Another patron has" in errors(added)
    listed = pit.house.callers["manager"].upload("patrons", "Card,Name\nP-17,Someone new")
    assert "Another patron has" in refusal(listed)
    assert pit.post("supervisor", "patrons/P-19/", card="P-17")["excluded"]


def test_an_excluded_persons_cash_is_recorded_and_the_cage_and_the_pit_are_told(pit, office):
    pit.post("cashier", "patrons/P-17/cash/", amount="1")
    pit.post("supervisor", "tables/BJ1/markers/", patron="P-17", amount="100")
    pit.post("compliance", "patrons/P-17/", exclusion="self-excluded")
    assert pit.watch() == []
    cashier = office("cashier")
    for page in ("/cage/cash/?patron=1", "/markers/1/"):
        assert "is excluded: Self-excluded" in cashier.get(page).text
    saved = submit(cashier, "/cage/cash/", patron="P-17", amount="20")
    assert "is excluded: Self-excluded" in cashier.get(saved.url).text
    assert "excluded" in pit.post("cashier", "patrons/P-17/cash/", amount="300")["warnings"]
    assert is_turned_away(pit, "P-17")
    pit.table.accept("buy-ins", {"amount": "40", "seat": 1})
    assert pit.rating("cash_in_today", "cash_out_today") == ["40.00", "321.00"]
    assert pit.watch() == [("excluded", "P-17"), *[("excluded-paid", "P-17")] * 3]


def test_many_people_at_once_get_the_answers_that_each_gets_alone(pit):
    for n in range(30):
        pit.add(f"C-{n}", document=f"AB1234{n % 10}", exclusion="barred" * (n < 3))
    people, now = list(Patron.objects.all()), timezone.now()
    alone = {each.pk: row for each in people if (row := each.excluded_as(now))}
    assert (Patron.exclusions_of([each.pk for each in people], now), len(alone)) == (alone, 9)


@pytest.mark.parametrize("way", ["tablet", "afterwards", "move"])
def test_an_excluded_card_leaves_whoever_has_the_seat(pit, way):
    since = timezone.now().isoformat()
    pit.add("BARRED", exclusion="barred")
    pit.seat(1)
    pit.table.accept("buy-ins", {"amount": "300", "seat": 1})
    body = {"seat": 1, "patron": "BARRED"}
    if way == "move":
        assert is_turned_away(pit, "BARRED", 2)
        body = {"seat": 1, "from_seat": 2}
    elif way == "afterwards":
        body |= {"since": since}
    seated = pit.table.state()["seated"]
    assert pit.table.refuse("seats", body, by=pit.books.supervisor) == "call-supervisor"
    assert pit.table.state()["seated"] == seated
    pit.lose(10)
    pit.table.close_shift()
    assert pit.rating("visits", "net", "cash_in_today") == [1, "-10.00", "300.00"]
    assert pit.rating("rounds", "cash_in_today", card="BARRED") == [0, "0.00"]
    assert set(pit.watch()) == {("excluded", "BARRED")}
    [listed] = pit.books.figures("exceptions")
    assert {each["round"] for each in listed if each["type"] == "excluded"} == {None}
