import csv
import io

import pytest
from django.db import connection
from django.db.models import F, Sum
from django.test.utils import CaptureQueriesContext

from audit.core.jobs import batches
from audit.core.tasks import follow
from audit.integrity.tasks import seal
from audit.models import Report, Round, Segment
from audit.shifts import reconciling
from audit.shifts.tasks import reconcile, sweep
from tables.floor.house import saving as set_up
from tables.models import Event
from tests.audit import tampering


@pytest.fixture
def shift(house, table):
    """Three rounds by two dealers. The house wins 50 - 100, then -20 + 0, then 40 + 20."""
    table.deal("Th Ad 9s ?? insure:1 close-insurance no-blackjack stand 7c")
    house.hire("relief", "dealer")
    table.accept("dealer/sign-in", house.credentials("relief"))
    table.deal("Ah 9c Ad Ks Td 8s even-money:1 close-insurance stand", {1: 20, 2: 40})
    table.deal("8h Td 8s Ts split 3c double 2s Tc !split stand", {3: 20})
    return table.close_shift()


def report(house, shift, **query):
    return house.callers["manager"].get(f"shifts/{shift}/report/", params=query)


def test_a_report_is_pending_until_the_job_has_run(house, table):
    shift = table.state()["shift"]["id"]
    reconcile(shift)
    assert report(house, shift).status_code == 202
    table.close_shift()
    assert report(house, shift).status_code == 202
    reconcile(shift)
    assert report(house, shift).json()["rounds"] == 0
    assert report(house, shift + 1).status_code == 404


def test_shifts_that_close_together_leave_the_third_to_the_sweep(monkeypatch, house):
    shifts = [house.ready_table(code).close_shift() for code in ("BJ1", "BJ2", "BJ3")]
    really, waiting = reconciling.reconcile, iter(shifts)

    def while_the_next_arrives(shift):
        reconcile(next(waiting))
        really(shift)

    with monkeypatch.context() as patch:
        patch.setattr(reconciling, "reconcile", while_the_next_arrives)
        reconcile(next(waiting))
    assert [report(house, shift).status_code for shift in shifts] == [200, 200, 202]
    sweep()
    assert report(house, shifts[2]).status_code == 200


def test_the_jobs_reach_every_table_though_they_take_a_few_at_a_time(monkeypatch, house):
    monkeypatch.setattr(batches, "_STREAMS", 2)
    for code in ("BJ1", "BJ2", "BJ3", "BJ4"):
        house.ready_table(code).deal("T 9 8")
    follow()
    seal()
    assert Round.objects.count() == 4
    sealed = Segment.objects.aggregate(events=Sum(F("last_seq") - F("first_seq") + 1))
    assert sealed["events"] == Event.objects.count()


def test_a_report_splits_the_win_by_kind_of_bet_and_by_dealer(house, shift):
    reconcile(shift)
    figures = report(house, shift).json()
    totals = [figures[name] for name in ("rounds", "hands", "wagered", "hand_win", "refusals")]
    assert totals == [3, 5, "270.00", "-10.00", 1]
    assert {line["kind"]: (line["wagered"], line["hand_win"]) for line in figures["by_kind"]} == {
        "main": ("200.00", "-40.00"),
        "insurance": ("50.00", "50.00"),
        "even-money": ("20.00", "-20.00"),
    }
    assert {line["name"]: (line["rounds"], line["hand_win"]) for line in figures["by_dealer"]} == {
        "Dealer": (1, "-50.00"),
        "Relief": (2, "40.00"),
    }
    assert figures["mismatches"] == []


def test_a_shift_that_goes_on_with_the_last_ones_shoe_is_reconciled(house, table, shift):
    table.open_shift()
    table.deal("Ah 6d Ks ??")
    reconcile(second := table.close_shift())
    figures = report(house, second).json()
    assert (figures["rounds"], figures["hand_win"], figures["mismatches"]) == (1, "-150.00", [])


def test_a_lost_message_and_a_doubled_one_both_end_in_one_report(shift):
    sweep()
    assert Report.objects.count() == 1
    reconcile(shift)
    sweep()
    assert Report.objects.count() == 1


def test_a_payout_that_the_rules_do_not_give_is_a_mismatch(superuser, house, shift):
    seq = tampering.alter(superuser, '"net":"100.00"', '"net":"900.00"')
    tampering.rehash(superuser)
    reconcile(shift)
    figures = report(house, shift).json()
    [mismatch] = figures["mismatches"]
    assert mismatch["cause"] == f"Event {seq} records payouts that the rules do not give."
    assert figures["hand_win"] == "-10.00"


def test_a_broken_chain_is_a_mismatch(superuser, house, shift):
    seq = tampering.alter(superuser, '"play":"9s"', '"play":"9h"')
    reconcile(shift)
    [mismatch] = report(house, shift).json()["mismatches"]
    assert mismatch["cause"] == f"BJ1 event {seq}: its body does not match its hash."


def test_in_csv_a_name_stays_text_and_a_loss_stays_a_number(house, shift):
    house.staff["relief"].name = "=1+1"
    set_up.save_staff(house.staff["relief"], None)
    reconcile(shift)
    answer = report(house, shift, format="csv")
    assert answer.headers["Content-Disposition"].startswith("attachment")
    rows = list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert ["Hand win", "-10.00"] in [row[:2] for row in rows]
    assert "'=1+1" in [row[0] for row in rows if row]


def test_reports_are_for_managers_auditors_and_surveillance(house, table, shift):
    reconcile(shift)
    path = f"shifts/{shift}/report/"
    let_in = {name for name, caller in house.callers.items() if caller.get(path).is_success}
    assert let_in == {"manager", "auditor", "surveillance"}
    assert table.get(path).status_code == 403
    assert report(house, shift, format="doc").status_code == 400


def test_the_admin_lists_and_downloads_a_report_but_cannot_change_one(office, shift):
    sweep()
    manager, page = office("manager"), f"/admin/audit/report/{Report.objects.get().pk}"
    assert "-10.00" in manager.get("/admin/audit/shift/").text
    assert "format=csv" in manager.get("/admin/audit/report/").text
    assert "Even money" in manager.get(f"{page}/change/").text
    assert b"Hand win" in manager.get(f"{page}/change/?format=csv").content
    assert manager.post(f"{page}/change/").status_code == 403
    assert manager.post(f"{page}/delete/", {"post": "yes"}).status_code == 404
    assert Report.objects.count() == 1


def test_no_page_makes_more_queries_as_the_trail_grows(house, table, office):
    auditor, round = office("auditor"), table.deal("A 6 K ??")["round"]["id"]
    pages = "/admin/audit/round/", f"/admin/audit/round/{round}/change/", "/reports/pit/"

    def queries(tables):
        for code in tables:
            other = house.ready_table(code)
            other.deal("A 6 K ??")
            other.close_shift()
        sweep()
        with CaptureQueriesContext(connection) as made:
            assert {auditor.get(page).status_code for page in pages} == {200}
        return len(made)

    assert queries(["T1"]) == queries(["T2", "T3", "T4"])
