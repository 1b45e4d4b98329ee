from datetime import timedelta

import pytest
from django.utils import timezone

from audit.disputes import steps
from audit.disputes.events import MAX_FILE
from audit.models import Cursor, Dispute
from audit.search import indexing
from audit.verifying import whole
from tables.models import Event
from tests.forms import errors, soup, submit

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
    assert "settled on the spot" in office("auditor").get("/admin/").text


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
    assert "overdue" in soup(office("auditor").get("/admin/")).select_one("#disputes").text


def test_the_house_stream_has_failed_sign_ins_and_changes_but_no_secret(client, office, table):
    client.post("/admin/login/", {"username": "hunter2", "password": "guess"})
    submit(office("manager"), "/admin/tables/table/BJ1/change/", min_bet="10")
    stream = office("auditor").get("/admin/audit/houseevent/").text
    assert "sign-in-failed" in stream
    assert "min_bet: 5.00 → 10.00" in stream
    assert "hunter2" not in stream
