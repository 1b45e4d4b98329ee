import csv
import io
import re
from decimal import Decimal

import pytest
from django.core import mail
from django.utils import timezone
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from audit import following, tasks
from audit.disputes import steps
from audit.models import Job, Report, Result
from audit.reports import figures, mailing, reconciling
from audit.verifying import whole
from tables.floor import office as set_up
from tables.models import Policy
from tests.audit import tampering
from tests.audit.books import Books, example
from tests.forms import errors, soup, submit
from tests.house import ExampleHouse

EXAMPLE = {"Opener": "20000", "Fills": "5000", "Credits": "2000", "Buy-ins": "7500"}
EXAMPLE |= {"Hand win": "1250", "Closer": "16700", "Drop": "7600", "Expected closer": "16750"}
EXAMPLE |= {"Tray variance": "-50", "Drop variance": "100", "Net variance": "50", "Win": "1300"}
VARIANCES = "net_variance", "tray_variance", "drop_variance"


@pytest.fixture
def books(house):
    return Books(house, house.add_table()).begin(10_000)


def fetch(house, format, path="shifts/1/report/"):
    answer = house.callers["manager"].get(path, params={"format": format})
    assert answer.status_code == 200
    return answer.content


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def xlsx_rows(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return [row for name in book.sheet_names for row in book.get_sheet_by_name(name).to_python()]


def pdf_text(content):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


def page_of(shift=1):
    return f"/admin/audit/report/{reconciling.latest(shift).pk}/change/"


def test_the_example_comes_out_to_the_cent_in_every_format(house, office):
    example(house)
    from_csv, from_xlsx = (
        {r[0]: r[1] for r in rows if r[1:]}
        for rows in (csv_rows(fetch(house, "csv")), xlsx_rows(fetch(house, "xlsx")))
    )
    pdf = pdf_text(fetch(house, "pdf"))
    cells = [row.select("td") for row in soup(office("manager").get(page_of())).select("tbody tr")]
    from_page = {row[0].text: row[1].text for row in cells}
    for label, amount in EXAMPLE.items():
        assert from_csv[label] == f"{amount}.00"
        assert from_xlsx[label] == int(amount)
        assert from_page[label] == f"{int(amount):,}.00"
        assert re.search(rf"(?m)^{label} +{int(amount):,}\.00", pdf), label
    assert (from_csv["Hold"], from_xlsx["Hold"], from_page["Hold"]) == ("17.1", 0.171, "17.1%")
    assert from_xlsx["Gaming day"] == house.row.gaming_day(timezone.now())
    total = next(r for r in csv_rows(fetch(house, "csv", "reports/pit/")) if r[:1] == ["Total"])
    assert total[2:] == [
        "7600.00",
        "1300.00",
        "17.1",
        "1",
        "1250.00",
        "0.00",
        "50.00",
        "-50.00",
        "100.00",
    ]


@pytest.mark.parametrize("name", ["=SUM(A1) <b>#x", "Åsa Öberg Győző"])
def test_a_name_stays_text_in_every_report_and_format(house, office, name):
    house.staff["dealer"].name = name
    set_up.save_staff(house.staff["dealer"], None)
    example(house)
    for path in ("shifts/1/report/", "reports/dealers/", "reports/access/"):
        assert name in [row[0] for row in xlsx_rows(fetch(house, "xlsx", path))]
        assert name in " ".join(pdf_text(fetch(house, "pdf", path)).split())
    assert name in soup(office("manager").get("/reports/dealers/")).text


@pytest.mark.parametrize(
    ("currency", "decimals", "win"), [("JPY", 0, "1300"), ("KWD", 3, "1300.000")]
)
def test_the_example_holds_with_no_decimals_and_with_three(database, currency, decimals, win):
    house = ExampleHouse(currency, decimals)
    assert example(house).figures("win", "hold") == [win, "17.1"]
    assert ["Win", win] in csv_rows(fetch(house, "csv"))


def test_what_nobody_counted_is_not_zero(house, table):
    table.close_shift()
    tasks.sweep()
    rows = csv_rows(fetch(house, "csv"))
    assert all(
        [label, "not counted"] in rows for label in ("Opener", "Win", "Drop", "Tray variance")
    )


def test_an_empty_shift_with_a_zero_drop_has_no_hold(house, books):
    books.count("shift/close", 10_000)
    books.drop(0)
    assert books.figures("rounds", "win", "hold", *VARIANCES) == [0, "0.00", None] + ["0.00"] * 3
    assert ["Hold", "no drop"] in csv_rows(fetch(house, "csv"))


def test_a_marker_is_in_the_drop_and_its_repayment_counts_like_a_fill(books):
    books.buy_in(1000, "marker")
    books.house_wins(400)
    books.table.accept("repayments", {"amount": "600"}, by=books.supervisor)
    books.count("shift/close", 10_000)
    books.drop(0)
    assert books.figures("drop", "fills", "win", "net_variance") == [
        "1000.00",
        "600.00",
        "400.00",
        "0.00",
    ]


def test_adjustments_explain_what_the_rules_did_not_move(house, books):
    round = books.table.deal("A 6 K ??")["round"]["id"]
    books.table.accept(
        "rulings", {"ruling": "mispay", "seat": 1, "amount": "200", **house.approval()}
    )
    case = steps.open_dispute(house.staff["supervisor"], round, 1, 3000, "Short")
    steps.settle(case.number, house.staff["supervisor"], 3000, "Goodwill", "BJ1")
    assert books.count("shift/close", 9770)["tray"]["variance"] == "0.00"
    assert books.figures("hand_win", "adjustments", "tray_variance") == [
        "-150.00",
        "-80.00",
        "0.00",
    ]
    [dealer] = books.figures("by_dealer")[0]
    assert (dealer["mispays"], dealer["mistakes"]) == (1, "-50.00")
    assert "Mispay: seat 1 really got 200.00" in fetch(house, "csv", "reports/exceptions/").decode()
    assert ["Disputes"] in csv_rows(fetch(house, "csv"))


def test_a_gap_declared_afterwards_makes_a_version_that_says_so(house, books):
    books.count("shift/close", 10_300)
    assert books.figures("gaps") == [0]
    gap = {"began": "2027-01-01T10:00Z", "ended": "2027-01-01T11:00Z", "shift": books.shift}
    books.table.accept("gaps", gap | house.approval())
    assert books.figures("gaps") == [1]
    assert "include unrecorded play" in fetch(house, "csv").decode()


def test_one_drop_for_three_shifts_is_stated_for_them_together(house, books):
    for tray in (9_500, 9_000):
        books.buy_in(600)
        books.house_wins(100)
        assert books.count("shift/change", tray)["tray"]["variance"] == "0.00"
    books.count("shift/close", 8_990)
    books.drop(1200, 1, 2, 3)
    for shift in (1, 2, 3):
        win, shared = books.figures("win", "shared_drop", shift=shift)
        assert (win, shared["win"], shared["hold"], shared["net_variance"]) == (
            None,
            "190.00",
            "15.8",
            "-10.00",
        )
    assert books.figures("tray_variance", shift=3) == ["-10.00"]
    total = next(r for r in csv_rows(fetch(house, "csv", "reports/pit/")) if r[:1] == ["Total"])
    assert total[1:4] == ["3 / 3", "1200.00", "190.00"]


def test_a_dealer_bears_only_the_variance_between_two_counts_of_their_own(house, books):
    house.hire("relief", "dealer")
    books.house_wins(100)
    assert books.count("counts", 10_080)["tray"]["variance"] == "-20.00"
    books.house_wins(100)
    books.table.accept("dealer/sign-in", house.credentials("relief"))
    books.house_wins(100)
    books.count("shift/close", 10_000)
    assert [dealer["tray_variance"] for dealer in books.figures("by_dealer")[0]] == ["-20.00", None]


def test_a_count_is_blind_and_takes_two_people(house, books):
    assert "10000" not in books.table.get("tables/BJ1/").text
    count = {"chips": {"100": 1}}
    assert books.table.refuse("counts", count, by=books.supervisor) == "approval-needed"
    house.hire("both", "supervisor", "dealer")
    alone = count | {"witness": house.credentials("both")}
    assert books.table.refuse("counts", alone, by=house.callers["both"]) == "own-act"
    no_dealer = count | {"witness": house.credentials("cashier")}
    assert books.table.refuse("counts", no_dealer, by=books.supervisor, status=403) == "forbidden"
    odd = {"chips": {"7": 1}, **books.witness}
    assert books.table.refuse("counts", odd, by=books.supervisor) == "no-such-chip"


def test_a_closer_is_the_next_opener_and_a_different_recount_is_an_exception(books):
    books.count("shift/change", 9_000)
    books.count("amendments", 10_000, shift=1, figure="closer", reason="A missed stack")
    books.count("shift/close", 10_000)
    assert books.figures("opener", "tray_variance", shift=2) == ["10000.00", "0.00"]
    books.count("shift/open", 9_900)
    books.table.close_shift()
    [recount] = books.figures("exceptions", shift=3)[0]
    assert (recount["type"], recount["entry"]["was"]) == ("recount", "10000.00")


def test_slips_are_numbered_without_a_break_and_a_shift_waits_for_them(house, books):
    other = Books(house, house.add_table("BJ2"))
    assert other.table.refuse("slips", {"type": "fill", "chips": {"100": 1}}, by=books.supervisor)
    assert [
        books.slip("fill", 100),
        other.begin(0).slip("fill", 100),
        books.slip("fill", 200, False),
    ] == [1, 2, 3]
    assert books.table.refuse("shift/close", by=books.supervisor) == "slip-waiting"
    assert books.table.refuse("slips/2/confirm", by=books.cashier) == "no-such-shift"
    assert (
        books.table.refuse("slips/3/void", {"reason": "Wrong"}, by=books.cashier)
        == "approval-needed"
    )
    books.table.accept("slips/3/void", {"reason": "Wrong", **books.witness}, by=books.cashier)
    books.table.close_shift()
    fills, slips = books.figures("fills", "slips")
    assert (fills, [slip["status"] for slip in slips]) == ("100.00", ["confirmed", "void"])


def test_the_cage_and_the_pit_do_their_paperwork_on_their_own_pages(house, office, books):
    cashier, second = office("cashier"), {"reason": "Miscounted", **house.credentials("dealer")}
    slip = f"/cage/slips/{books.slip('fill', 500, False)}/"
    assert slip in cashier.get("/cage/").text
    submit(cashier, slip, "#confirm")
    buy_in = books.buy_in(2000)
    books.count("shift/close", 10_300)
    submit(office("supervisor"), f"/tray/1/?amend={buy_in}", amount="200", **second)
    submit(cashier, "/cage/drop/?shift=1", cash="20")
    assert "do not match" in errors(
        submit(cashier, "/tray/1/?amend=drop", amount="200", **second | {"pin": "1"})
    )
    submit(cashier, "/tray/1/?amend=drop", amount="200", **second)
    assert books.figures("fills", "drop", *VARIANCES) == ["500.00", "200.00"] + ["0.00"] * 3


def test_a_report_is_final_only_with_its_drop_and_a_large_variance_explained(house, office, books):
    auditor = office("auditor")

    def status():
        auditor.post(page_of(), {"sign": "on"})
        return house.callers["manager"].get("shifts/1/report/").json()["status"]

    books.count("shift/close", 9_000)
    tasks.sweep()
    assert status() == "provisional"
    books.drop(0)
    tasks.sweep()
    submit(auditor, page_of(), "#explain", text="My own word")
    assert status() == "provisional"
    submit(office("manager"), page_of(), "#explain", text="Reported to surveillance")
    assert status() == "final"
    signed = reconciling.latest(1)
    amendment = {
        "shift": 1,
        "figure": "drop",
        "amount": "1000",
        "reason": "A second bag",
        **books.witness,
    }
    books.table.accept("amendments", amendment, by=books.cashier)
    assert books.figures("net_variance") == ["0.00"]
    assert Report.objects.get(pk=signed.pk).digest == signed.digest
    assert (reconciling.latest(1).version, Result.objects.get().is_final) == (3, False)


def test_a_days_clean_reports_are_signed_in_one_step(house, office):
    example(house)
    short = Books(house, house.add_table("BJ2")).begin(1000)
    short.count("shift/close", 500)
    short.drop(0)
    tasks.sweep()
    office("auditor").post("/reports/sign/")
    assert dict(Result.objects.values_list("table", "is_final")) == {"BJ1": True, "BJ2": False}
    assert (
        "Tray variance -500.00" in soup(office("manager").get("/reports/")).select(".sheet")[0].text
    )


def test_rebuilding_the_search_tables_gives_the_same_figures(house, office):
    example(house)
    office("auditor").post("/reports/sign/")
    before = [fetch(house, "csv", path) for path in ("shifts/1/report/", "reports/pit/")]
    following.forget()
    tasks.sweep()
    assert [fetch(house, "csv", path) for path in ("shifts/1/report/", "reports/pit/")] == before
    assert Report.objects.count() == 1


def test_an_altered_report_is_found(superuser, house):
    example(house)
    tampering.unguard(superuser)
    superuser.execute("""UPDATE audit_report SET figures = figures || '{"win": "1"}'""")
    assert "is not the one that the house's stream names" in whole.verify().faults[0]
    assert house.callers["manager"].get("shifts/1/report/").json()["status"] == "altered"


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE audit_result SET win = 1",
        "UPDATE audit_shift SET hand_win = 1",
        "DELETE FROM audit_dispute",
    ],
)
def test_an_altered_list_is_found_and_rebuilt(superuser, house, change):
    round = example(house).table.state()["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    tasks.sweep()
    superuser.execute(change)
    [fault] = whole.verify().faults
    assert "pitbook rebuild" in fault
    following.forget()
    tasks.sweep()
    assert whole.verify().faults == []


def test_chips_lost_between_two_shifts_need_an_explanation(office, books):
    books.count("shift/close", 10_000)
    books.count("shift/open", 9_500)
    books.count("shift/close", 9_500)
    books.drop(0, 2)
    assert books.figures("opener_variance", "net_variance", shift=2) == ["-500.00", "0.00"]
    office("auditor").post("/reports/sign/")
    assert not Result.objects.get(shift=2).is_final
    assert "Opener variance -500.00" in office("manager").get("/reports/").text


def test_a_recount_replaces_the_miscount_and_is_an_exception(books):
    books.house_wins(100)
    books.count("counts", 9_000)
    books.count("counts", 10_100)
    books.house_wins(100)
    books.count("shift/close", 10_150)
    [dealer], [recount] = books.figures("by_dealer", "exceptions")
    assert (dealer["tray_variance"], recount["entry"]["was"]) == ("-50.00", "9000.00")


def test_a_drop_covers_consecutive_shifts_and_a_blank_recount_is_no_zero(house, office, books):
    for route in ("shift/change", "shift/change", "shift/close"):
        books.count(route, 10_000)
    apart = {"shifts": [1, 3], "cash": "0"}
    assert books.table.refuse("drops", apart, by=books.cashier) == "not-consecutive"
    blank = {"reason": "None", **house.credentials("dealer")}
    assert "Count the chips" in errors(
        submit(office("supervisor"), "/tray/3/?amend=closer", **blank)
    )


def test_a_failed_job_shows_its_cause_and_is_retried(monkeypatch, office, books):
    books.table.close_shift()
    with monkeypatch.context() as patch:
        patch.setattr(figures.Reckoning, "figures", lambda self: Decimal(1) / 0)
        tasks.sweep()
    assert "DivisionByZero" in office("manager").get("/admin/").text
    assert books.figures("rounds") == [0]
    assert not Job.objects.exists()


def test_a_training_table_is_in_no_report(house):
    table = house.ready_table(training=True)
    table.deal("A 6 K ??")
    table.close_shift()
    tasks.sweep()
    assert not Report.objects.exists()
    assert b"BJ1" not in fetch(house, "csv", "reports/pit/")


def test_the_days_report_is_mailed_once(house):
    policy = Policy.objects.get()
    policy.mail_to, policy.mail_at = "pit@example.com", house.row.day_starts
    set_up.save_policy(policy, None)
    tasks.daily()
    tasks.daily()
    [message] = mail.outbox
    assert [name[-3:] for name, *_ in message.attachments] == ["pdf", "lsx"]
    assert not mailing.is_due(timezone.now())
