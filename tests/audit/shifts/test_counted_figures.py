"""A counted shift's figures. Those that do not exist are never 0, and never "not counted"."""

import csv
from datetime import timedelta

from django.utils import timezone

from audit.models import Report
from audit.months.calendar import Month
from audit.shifts import signing
from audit.shifts.tasks import sweep
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.cash import DisputePaidFromTray
from tests.audit.books import Books
from tests.audit.counted import CountedBooks, change_kind
from tests.audit.downloads import csv_rows, fetch, page_of, pdf_text, xlsx_rows
from tests.forms import soup

LACKING = ("hand_win", "tray_variance", "net_variance")


def worked(books, cash=7600):
    books.slip("fill", 5000)
    books.slip("credit", 2000)
    books.buy_in(7500)
    books.count("shift/close", 16_700)
    if cash:
        books.drop(cash)
    return books


def sections(house, path):
    return house.callers["manager"].get(path, params={"format": "json"}).json()["sections"]


def test_its_report_has_win_hold_and_drop_variance_and_says_what_it_lacks(house, roulette, office):
    report = worked(roulette).report()
    assert [report[n] for n in ("win", "hold", "drop_variance")] == ["1300.00", "17.1", "100.00"]
    assert [report[name] for name in LACKING] == [None] * 3
    assert set(LACKING) < set(report["not_applicable"])
    assert (report["game"], report["by_kind"], report["by_dealer"]) == ("Roulette", [], [])
    page = [
        [c.text for c in r.select("th, td")] for r in soup(office("manager").get(page_of()))("tr")
    ]
    for rows in (page, csv_rows(fetch(house, "csv")), xlsx_rows(fetch(house, "xlsx"))):
        stated = {row[0]: row[1] for row in rows if len(row) > 1}
        names = "Hand win", "Tray variance", "Net variance", "Expected closer", "Rounds"
        assert {stated[name] for name in names} == {"not applicable"}
        assert "not counted" not in stated.values()
    assert "Hand win not applicable" in pdf_text(fetch(house, "pdf")).replace("\u00a0", " ")
    for path in ("/admin/audit/shift/", "/admin/audit/report/"):
        assert "not applicable" in office("manager").get(path).text


def test_before_the_drop_its_win_is_not_counted_but_estimated(house, roulette):
    report = worked(roulette, cash=None).report()
    assert (report["win"], report["estimated_win"]) == (None, "1200.00")
    stated = {row[0]: row[1] for row in csv_rows(fetch(house, "csv")) if len(row) > 1}
    assert (stated["Win"], stated["Estimated win"]) == ("not counted", "1200.00")


def test_it_is_clean_without_the_variances_that_it_lacks(house, roulette):
    worked(roulette, cash=7500).report()
    assert signing.sign_off_clean(Report.objects.all(), house.staff["auditor"]) == 1


def test_a_drop_variance_or_a_missing_count_still_needs_explaining(house, roulette):
    worked(roulette, cash=7000)
    second = roulette.table.open_shift()
    roulette.table.close_shift()
    roulette.drop(0, second)
    sweep()
    assert [signing.Standing(each).needs_explaining for each in Report.objects.all()] == [True] * 2


def test_its_dealer_may_not_sign_it_off(house, roulette):
    both = house.hire("both", "dealer", "auditor")
    roulette.table.accept("dealer/sign-in", house.credentials("both"))
    roulette.count("shift/close", 20_000)
    roulette.drop(0)
    sweep()
    assert "had a part" in signing.Standing(Report.objects.get()).obstacle(both).template


def test_a_box_that_a_dealt_and_a_counted_shift_share_has_no_net_variance(house):
    dealt = Books(house, house.add_table()).begin(10_000)
    dealt.buy_in(400)
    dealt.house_wins(100)
    dealt.count("shift/close", 9700)
    change_kind("BJ1", "Blackjack")
    counted = CountedBooks(house, dealt.table).begin(9700)
    counted.buy_in(300)
    counted.count("shift/close", 9450)
    counted.drop(700, 1, 2)
    first = counted.report(1)
    assert (first["hand_win"], first["tray_variance"]) == ("100.00", "0.00")
    assert first["not_applicable"] == ["net_variance"]
    box = first["shared_drop"]
    assert (box["win"], box["drop_variance"], box["net_variance"]) == ("150.00", "0.00", None)
    assert signing.sign_off_clean(Report.objects.all(), house.staff["auditor"]) == 2
    for path in ("reports/pit/", f"months/{Month.current()}/"):
        found = sections(house, path)
        total = found["by_table"]["total"]
        assert (total["win"], total["tray_variance"]) == ("150.00", "0.00")
        assert total["not_applicable"] == ["net_variance"]
        covered = found["what_the_totals_cover"]
        assert [row["tables"] for row in covered["rows"]] == ["BJ1", "BJ1 (its dealt shifts)"]
        assert covered["note"].endswith("no net variance: 1.")


def test_an_idle_month_or_a_late_change_shows_no_0_either(house, roulette, monkeypatch):
    worked(roulette).report()
    signing.sign_off_clean(Report.objects.all(), house.staff["auditor"])
    month, later = Month.current(), timezone.now() + timedelta(days=32)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert house.callers["auditor"].post(f"months/{month}/close/").status_code == 201
    late = {"shift": 1, "figure": "drop", "amount": "7500", "reason": "Miscounted"}
    for win in ("0.00", "-100.00"):
        found = sections(house, f"months/{month.later(1)}/")
        for [row] in (found["by_table"]["rows"], found["by_game"]["rows"]):
            assert (row["win"], len(row["not_applicable"])) == (win, 3)
        roulette.table.send("amendments", late | roulette.witness, by=roulette.cashier)
        sweep()
    assert found["from_closed_months"]["rows"][0]["not_applicable"] == ["net_variance"]


def test_a_dispute_that_its_tray_pays_lowers_its_win_and_its_estimate_alike(house, roulette):
    book.enter_or_raise("AR1", DisputePaidFromTray(1, "100.00"), Sender())
    roulette.count("shift/close", 19_900)
    roulette.drop(0)
    names = "win", "estimated_win", "adjustments", "net_variance"
    assert roulette.figures(*names) == ["-100.00", "-100.00", "-100.00", None]


def test_the_flat_file_and_the_lists_name_what_does_not_apply(house, roulette, table):
    manager = house.callers["manager"]

    def rows():
        sweep()
        return list(csv.DictReader(manager.get("files/shifts/").iter_lines()))

    for counted, dealt in (rows(), worked(roulette) and rows()):
        assert [counted[name] for name in LACKING] == [""] * 3
        assert {*LACKING, "rounds", "hands"} < set(counted["not_applicable"].split())
        assert counted["rounds"] == counted["hands"] == ""
        assert (counted["game"], dealt["game"]) == ("Roulette", "Blackjack")
        assert (dealt["hand_win"], dealt["not_applicable"]) == ("0.00", "")
    shifts = {each["table"]: each for each in manager.get("shifts/").json()["results"]}
    assert (shifts["AR1"]["hand_win"], shifts["AR1"]["win"]) == (None, "1300.00")
    tables = manager.get("tables/").json()["results"]
    assert [(t["game"], t["rules"]) for t in tables] == [
        ("Roulette", None),
        ("Blackjack", "las-vegas"),
    ]


def test_the_feed_holds_nothing_back_for_a_shoe(house, roulette):
    seq = roulette.buy_in(100)
    events = house.callers["auditor"].get("events/?limit=1000").json()["results"]
    assert max(each["seq"] for each in events if each["stream"] == "AR1") == seq


def test_a_house_of_counted_tables_alone_has_no_sections_on_cards(house, roulette):
    worked(roulette).report()
    found = sections(house, "reports/pit/")
    assert not found.keys() & {"luck_or_leak", "by_kind_of_bet", "what_the_totals_cover"}
    assert set(LACKING) < set(found["by_table"]["total"]["not_applicable"])
    [row] = sections(house, "reports/floor/")["by_table"]["rows"]
    assert set(row) - set(row["not_applicable"]) == {"table", "hours", "not_applicable"}
    assert sections(house, "reports/dealers/")["dealers"]["rows"] == []
