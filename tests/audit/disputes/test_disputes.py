from datetime import timedelta

import pytest
from django.utils import timezone

from audit.core import indexing
from audit.disputes import steps
from audit.disputes.events import MAX_FILE
from audit.integrity.verifying import whole
from audit.models import Cursor, Dispute
from audit.shifts import reconciling, signing
from audit.shifts.tasks import sweep
from casino.server.middleware import MAX_UPLOAD
from tables.models import Event
from tests.audit.downloads import csv_rows, fetch
from tests.audit.inbox.looking import update_inbox
from tests.forms import confirmed, errors, soup, submit, warnings

PAGE = "/admin/audit/dispute/1/change/"


@pytest.fixture
def claim(house, table):
    round = table.deal("Th Ad 9s ?? close-insurance Kc")["round"]["id"]
    body = {"round": round, "seat": 1, "amount": "100", "claim": "<i>I insured</i>"}
    return body | {"supervisor": house.credentials("supervisor")}


def decide(browser, decision="uphold", owed="100"):
    return submit(browser, PAGE, "#decide", decision=decision, owed=owed, reason="The video")


def test_a_dispute_goes_from_the_table_to_its_payment_and_the_round_never_changes(
    office, table, claim
):
    round = list(Event.objects.filter(subject=claim["round"]).values_list("hash", flat=True))
    answers = [table.send("disputes", claim, key="once").json() for _ in range(2)]
    assert answers == [{"dispute": 1, "status": "open"}] * 2
    assert "<i>I insured</i>" in soup(office("auditor").get(PAGE)).text
    assert decide(office("auditor")).status_code == 302
    assert Dispute.objects.values_list("status", "unpaid").get() == ("upheld", 10000)
    submit(office("cashier"), PAGE, "#cage")
    assert Dispute.objects.get().unpaid == 0
    assert "Nothing is owed" in errors(office("cashier").post(PAGE, {"step": "cage"}))
    assert (
        list(Event.objects.filter(subject=claim["round"]).values_list("hash", flat=True)) == round
    )
    assert whole.verify().faults == []


def test_an_auditor_who_had_a_part_in_the_round_cannot_decide(house, office, table, claim):
    house.hire("both", "auditor", "supervisor")
    correction = {"correction": "bet", "seat": 1, "amount": "50", "reason": "Seen"}
    table.accept("corrections", correction, by=house.callers["both"])
    table.accept("disputes", claim)
    assert "another auditor" in errors(decide(office("both")))
    assert office("supervisor").post(PAGE, {"step": "decide"}).status_code == 403


def test_a_dispute_is_decided_once(office, table, claim):
    table.accept("disputes", claim)
    assert "Nothing is owed" in errors(decide(office("auditor"), "reject"))
    decide(office("auditor"), "reject", "")
    again = {"step": "decide", "decision": "uphold", "owed": "5", "reason": "x"}
    assert "has been decided" in errors(office("auditor").post(PAGE, again))


def test_a_small_claim_is_paid_from_the_tray_at_once_and_still_awaits_audit(office, table, claim):
    assert table.refuse("disputes", claim | {"amount": "100.50", "settle": True}) == "over-limit"
    assert not Dispute.objects.exists()
    assert table.accept("disputes", claim | {"settle": True})["status"] == "settled"
    assert Event.objects.get(kind="dispute-payment").stream == "BJ1"
    update_inbox()
    assert "Settled on the spot" in office("auditor").get("/admin/").text


def test_what_was_paid_on_a_claim_that_is_then_rejected_is_pointed_out(office, table, claim):
    table.accept("disputes", claim | {"settle": True})
    assert "Paid too much" not in office("auditor").get(PAGE).text
    decide(office("auditor"), "reject", "")
    assert "Paid too much100.00" in soup(office("auditor").get(PAGE)).get_text(strip=True)


def test_only_a_supervisor_opens_one_and_only_on_a_real_round(house, table, claim):
    assert table.refuse("disputes", claim | {"supervisor": house.credentials("dealer")}, status=403)
    for round in ("BJ1-1", "BJ2-6", "nonsense"):
        assert table.refuse("disputes", claim | {"round": round}) == "no-such-round"


def test_a_file_is_limited_hashed_and_served_only_as_a_download(superuser, office, table, claim):
    table.accept("disputes", claim)
    auditor = office("auditor")
    too_large = submit(auditor, PAGE, "#file", files={"file": ("big", bytes(MAX_FILE + 1))})
    assert "10 MB at most" in errors(too_large)
    submit(auditor, PAGE, "#file", files={"file": ("vidéo.html", b"<script>")})
    link = PAGE + soup(auditor.get(PAGE)).select_one("a[href^='?file']")["href"]
    file = auditor.get(link)
    assert (file.content, file["Content-Type"]) == (b"<script>", "application/octet-stream")
    assert file["Content-Disposition"].startswith("attachment")
    assert office("cashier").get(link).status_code == office("manager").get(link).status_code == 403
    superuser.execute("UPDATE audit_attachment SET content = 'other'")
    assert "has been altered" in auditor.get(link, follow=True).text
    assert "has been altered" in whole.verify().faults[0]


def test_the_queue_marks_what_is_overdue_and_is_rebuilt_from_the_trail(house, office, claim):
    then = timezone.now() - timedelta(days=9)
    steps.open_dispute(house.staff["supervisor"], claim["round"], 1, 100, "Late", now=then)
    Dispute.objects.all().delete()
    Cursor.objects.all().delete()
    indexing.catch_up()
    update_inbox()
    assert "overdue" in soup(office("auditor").get("/admin/")).select_one("#inbox").text


def test_more_than_was_claimed_is_asked_about_and_can_be_put_right(house, office, table, claim):
    table.accept("disputes", claim | {"amount": "10.33"})
    auditor = office("auditor")
    asked = decide(auditor, owed="1,033.33")
    assert warnings(asked) == "1,033.33 is more than the 10.33 that was claimed."
    assert Dispute.objects.get().status == "open"
    confirmed(auditor, asked)
    assert Dispute.objects.get().unpaid == 103_333
    amendment = {"decision": "uphold", "owed": "10.33", "reason": "A slip of the finger"}
    alone = submit(auditor, PAGE, "#amend", **amendment, **house.credentials("auditor"))
    assert errors(alone)
    submit(auditor, PAGE, "#amend", **amendment, **house.credentials("supervisor"))
    assert Dispute.objects.values_list("status", "unpaid").get() == ("upheld", 1033)
    assert "Amended: Upheld, with 10.33 owed" in auditor.get(PAGE).text
    assert "No chips make 10.33" in warnings(
        submit(office("supervisor"), PAGE, "#tray", tray="BJ1")
    )
    assert not Event.objects.filter(kind="dispute-payment").exists()
    assert whole.verify().faults == []


def test_a_second_dispute_on_a_seat_is_asked_about_and_each_shows_the_other(office, table, claim):
    table.accept("disputes", claim)
    supervisor, auditor = office("supervisor"), office("auditor")
    fields = {name: claim[name] for name in ("round", "seat", "amount", "claim")}
    asked = submit(supervisor, "/admin/audit/dispute/add/", **fields)
    assert "Seat 1 has dispute 1 on this round already" in warnings(asked)
    second = confirmed(supervisor, asked)["Location"]
    assert soup(auditor.get(PAGE)).select_one(f".sheet a[href='{second}']")
    decide(auditor)
    again = submit(auditor, second, "#decide", decision="uphold", owed="100", reason="Likewise")
    assert warnings(again) == "Dispute 1 gives this seat 100.00 for the same round."


def test_a_dispute_is_on_first_pages_from_its_decision_until_it_is_paid(office, table, claim):
    def seen():
        update_inbox()
        pages = [(role, "/admin/") for role in ("auditor", "manager", "supervisor", "cashier")]
        return {
            "A dispute to pay" in office(r).get(url).text
            for r, url in [*pages, ("cashier", "/cage/")]
        }

    table.accept("disputes", claim)
    assert seen() == {False}
    decide(office("auditor"))
    assert seen() == {True}
    submit(office("cashier"), PAGE, "#cage")
    assert seen() == {False}


def test_disputes_are_found_by_number_table_round_patron_and_words(house, office, table, claim):
    table.accept("disputes", claim | {"patron": "Card 7781"})
    other = house.ready_table("BJ12").deal("Ah 6d Ks ??")["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], other, 1, 500, "Short by five")
    steps.add_note(2, house.staff["auditor"], "Camera 14 was dark")
    auditor = office("auditor")

    def found(words):
        links = soup(auditor.get("/admin/audit/dispute/", {"q": words})).select(
            "#result_list tbody th a"
        )
        return [int(link.text.split()[-1]) for link in links]

    assert [found(words) for words in ("bj1", "7781", "insured", claim["round"])] == [[1]] * 4
    assert [found(words) for words in ("2", "BJ12", "camera short")] == [[2]] * 3
    assert (found("camera insured"), found("%"), found("")) == ([], [], [2, 1])


def test_a_signed_report_keeps_its_disputes_as_they_stood_and_notes_the_rest(house, office, books):
    round = books.table.deal("A 6 K ??")["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], round, 1, 5000, "Short")
    books.count("shift/close", 9_850)
    books.drop(0)
    sweep()
    signing.sign_off(reconciling.latest(1), house.staff["auditor"])
    signed = csv_rows(fetch(house, "csv"))
    assert ["1", round, "Open", "50.00", "0.00", "0.00", "1"] in signed
    steps.decide(1, house.staff["auditor"], True, 2000, "In part")
    steps.pay(1, house.staff["cashier"], "cage")
    now = csv_rows(fetch(house, "csv"))
    note = slice(now.index(["Disputes since the sign-off"]), now.index(["Every round"]))
    assert ["1", round, "Upheld", "50.00", "20.00", "20.00", "1"] in now[note]
    assert now[: note.start] + now[note.stop :] == signed


def test_a_seat_with_no_bet_is_asked_about_before_anything_is_owed(office, table, claim):
    assert table.refuse("disputes", claim | {"seat": 4, "settle": True}) == "empty-seat"
    assert not Dispute.objects.exists()
    table.accept("disputes", claim | {"seat": 4})
    assert "Seat 4 had no bet" in warnings(decide(office("auditor")))
    assert Dispute.objects.get().status == "open"


def test_the_rounds_dealer_is_no_second_person(house, office, table, claim):
    table.accept("disputes", claim)
    decide(office("auditor"))
    submit(office("cashier"), PAGE, "#cage")
    dealer = house.credentials("dealer") | {"reason": "A slip"}
    amended = submit(office("auditor"), PAGE, "#amend", decision="reject", **dealer)
    taken = submit(office("auditor"), PAGE, "#take-back", amount="5", how="returned", **dealer)
    assert all("had a part in this round" in errors(each) for each in (amended, taken))


def take_back(house, browser, amount, how):
    second = house.credentials("cashier")
    return submit(browser, PAGE, "#take-back", amount=amount, how=how, reason="Oops", **second)


@pytest.mark.parametrize(
    ("how", "left"), [("unpaid", ["-30.00", "0.00"]), ("returned", ["-100.00", "70.00"])]
)
def test_a_payment_is_taken_back_where_the_chips_are(house, office, table, claim, how, left):
    table.accept("disputes", claim)
    decide(office("auditor"))
    submit(office("supervisor"), PAGE, "#tray", tray="BJ1")
    shifts = [table.close_shift(), table.open_shift()]
    sweep()
    assert take_back(house, office("supervisor"), "70", how).status_code == 302
    assert "Up to 30.00" in errors(take_back(house, office("supervisor"), "70", how))
    assert Dispute.objects.get().unpaid == 7000
    table.close_shift()
    sweep()
    assert [reconciling.latest(each).figures["adjustments"] for each in shifts] == left
    assert whole.verify(replay=True).faults == []


def test_what_the_cage_takes_back_comes_off_its_payments(house, office, table, claim):
    table.accept("disputes", claim)
    decide(office("auditor"))
    submit(office("cashier"), PAGE, "#cage")
    take_back(house, office("auditor"), "37", "returned")
    assert "The player gave 37.00 back to the cage" in office("auditor").get(PAGE).text
    assert "63.00" in soup(office("manager").get("/reports/pit/")).text


def test_a_note_counts_a_line_break_as_one_character(office, table, claim):
    table.accept("disputes", claim)
    note = "a\r\n" * 999 + "a"
    assert submit(office("auditor"), PAGE, "#note", text=note).status_code == 302
    assert "2000 characters" in errors(submit(office("auditor"), PAGE, "#note", text=note + "aa"))


def test_a_file_too_large_to_be_read_gets_its_page_again_with_the_reason(office, table, claim):
    table.accept("disputes", claim)
    page = submit(office("auditor"), PAGE, "#file", files={"file": ("big", bytes(MAX_UPLOAD))})
    assert page.status_code == 413
    assert "10 MB at most" in soup(page).select_one(".messagelist").text
    assert soup(page).select_one("form#file")
