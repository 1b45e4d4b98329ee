"""One day at two dealt and two counted tables, worked by hand from the reports to the bundle.

                     BJ1      BJ2      AR1      PB1      All
    game             blackjack, dealt  roulette baccarat
    venue            Main     Harbour  Main     Harbour
    opener           20,000   10,000   30,000   50,000
    fills             5,000        0        0   10,000
    credits           2,000        0    3,000        0
    buy-ins, cash     7,500      400    4,000    1,000   12,900
    buy-ins, other        0        0      500    2,000    2,500   a voucher, and a marker
    hand win          1,250     -200        -        -    1,050
    closer           16,700    9,400   23,300   56,000
    cash counted      7,600      400    3,980    1,000   12,980
    drop              7,600      400    4,480    3,000   15,480
    win               1,300     -200      780   -1,000      880
    hold              17.1%   -50.0%    17.4%   -33.3%     5.7%
    tray variance       -50        0        -        -      -50
    drop variance       100        0      -20        0       80
    net variance         50        0        -        -       50

P-17 buys 1,200 at BJ1 and 900 at AR1. Neither is the threshold of 2,000, but together they are.
Each venue is taxed at 10%: Main pays 208 on 2,080, and Harbour nothing on its loss of 1,200.
Harbour's host gets a rent of 300, and a least share of 50 in place of 40% of nothing.
"""

import csv
import io
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from audit.core.period import Period
from audit.integrity.inspection import checking, packing
from audit.integrity.seals.folder import Folder
from audit.integrity.tasks import seal
from audit.integrity.verifying import whole
from audit.models import Bookkeeping, CashCase, Report
from audit.models.months import ACCOUNTS
from audit.months.calendar import Month
from audit.months.events import BookkeepingSaved
from audit.patrons import cases
from audit.shifts import signing
from audit.shifts.tasks import sweep
from casino.commands.inspecting import _totals
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.models import Patron, Venue
from tests.audit.books import Books
from tests.audit.counted import counted_table
from tests.forms import errors, submit

FIGURES = ("drop", "win", "hold", "hand_win", "tray_variance", "drop_variance", "net_variance")
NA = "not applicable"
BY_TABLE = {
    "AR1": [4480, 780, 17.4, NA, NA, -20, NA],
    "BJ1": [7600, 1300, 17.1, 1250, -50, 100, 50],
    "BJ2": [400, -200, -50, -200, 0, 0, 0],
    "PB1": [3000, -1000, -33.3, NA, NA, 0, NA],
}
BY_GAME = {
    "Baccarat": BY_TABLE["PB1"],
    "Blackjack": [8000, 1100, 13.8, 1050, -50, 100, 50],
    "Roulette": BY_TABLE["AR1"],
}
TOTAL = [15_480, 880, 5.7, 1050, -50, 80, 50]


def figures(row, names=FIGURES):
    lacking = row.get("not_applicable", ())
    assert not any(row[name] for name in names if name in lacking)
    return [NA if name in lacking else float(row[name]) for name in names]


def work_the_day(house, main, harbour):
    register.save(Patron(card="P-17", description="Grey coat"), Sender())
    register.save(Patron(card="P-18", name="A regular", credit_limit=5000_00), Sender())
    one = Books(house, house.add_table("BJ1", venue=main)).begin(20_000)
    one.slip("fill", 5000)
    one.slip("credit", 2000)
    one.table.accept("seats", {"seat": 1, "patron": "P-17"})
    one.table.accept("buy-ins", {"amount": "1200", "seat": 1})
    one.buy_in(6300)
    one.house_wins(1250)
    two = Books(house, house.add_table("BJ2", venue=harbour)).begin(10_000)
    two.buy_in(400)
    two.table.deal("T 9 T ?? stand T", {1: 200})
    wheel = counted_table(house, "AR1", venue=main).begin(30_000)
    wheel.slip("credit", 3000)
    wheel.table.accept("seats", {"seat": 4, "patron": "P-17"})
    wheel.table.accept("buy-ins", {"amount": "900", "seat": 4}, by=wheel.supervisor)
    wheel.buy_in(3100)
    wheel.buy_in(500, "voucher")
    bank = counted_table(house, "PB1", "Baccarat", venue=harbour).begin(50_000)
    bank.slip("fill", 10_000)
    bank.buy_in(1000)
    bank.table.accept("markers", {"amount": "2000", "patron": "P-18"}, by=bank.supervisor)
    ends = {one: (16_700, 7600), two: (9400, 400), wheel: (23_300, 3980), bank: (56_000, 1000)}
    for books, (closer, _cash) in ends.items():
        books.count("shift/close", closer)
    sweep()
    counted = "".join(f"{books.table.code},{cash}\n" for books, (_, cash) in ends.items())
    loaded = one.cashier.upload("drops", "Table,Cash\n" + counted.replace("AR1", "Roulette 1"))
    assert (loaded.status_code, loaded.json()["added"]) == (201, 4)
    sweep()
    return {books.table.code: books.shift for books in ends}


def keep_books(office, main, harbour):
    numbers = {name: str(1900 + 10 * place) for place, name in enumerate(ACCOUNTS)}
    settings = Bookkeeping(tax_bands=[["10", None]], taxes_each_venue=True, **numbers)
    saving.save_row(BookkeepingSaved, settings, None)
    manager, path = office("manager"), "/admin/audit/revenueaccount/add/"
    for values in (
        {"game": "Roulette", "number": "3020", "name": "Roulette revenue"},
        {"game": "Baccarat", "venue": harbour.pk, "number": "3030"},
        {"venue": main.pk, "cost_centre": "MAIN"},
        {"venue": harbour.pk, "cost_centre": "HARBOUR"},
    ):
        assert submit(manager, path, **values).status_code == 302
    assert "has an account already" in errors(submit(manager, path, game="Roulette"))


def assert_reports(house, shifts, month):
    def get(path):
        return house.callers["manager"].get(path, params={"format": "json"}).json()

    reports = {code: get(f"shifts/{id}/report/") for code, id in shifts.items()}
    assert {code: figures(report) for code, report in reports.items()} == BY_TABLE
    rows = csv.DictReader(house.callers["manager"].get("files/shifts/").iter_lines())
    rows = [row | {"not_applicable": row["not_applicable"].split()} for row in rows]
    names = [name for name in FIGURES if name != "hold"]
    assert {row["table"]: figures(row, names) for row in rows} == {
        code: own[:2] + own[3:] for code, own in BY_TABLE.items()
    }
    pit = get("reports/pit/")["sections"]
    assert {row["table"]: figures(row) for row in pit["by_table"]["rows"]} == BY_TABLE
    assert {row["game"]: figures(row) for row in pit["by_game"]["rows"]} == BY_GAME
    assert figures(pit["by_table"]["total"]) == figures(pit["by_game"]["total"]) == TOTAL
    monthly, names = get(f"months/{month}/")["sections"], FIGURES[:3] + FIGURES[4:]
    assert {row["game"]: figures(row, names) for row in monthly["by_game"]["rows"]} == {
        game: own[:3] + own[4:] for game, own in BY_GAME.items()
    }
    shares = {row["venue"]: row["the_hosts_share"] for row in monthly["by_venue"]["rows"]}
    assert shares == {"Harbour": "350.00", "Main": "0.00"}
    assert monthly["gaming_tax"]["total"]["tax"] == "208.00"
    for found in (pit, monthly):
        covered = [row["tables"] for row in found["what_the_totals_cover"]["rows"]]
        assert covered == ["AR1, BJ1, BJ2, PB1", "BJ1, BJ2"]


def assert_cash_log(house):
    supervisor = house.callers["supervisor"]
    assert supervisor.get("patrons/P-17/").json()["cash_in_today"] == "2100.00"
    log = supervisor.get("patron-reports/cash/?format=json").json()["sections"]["the_cash_log"]
    [row] = [row for row in log["rows"] if row["patron"].startswith("P-17")]
    assert (row["where"], row["cash_in"]) == ("BJ1 and AR1", "2100.00")
    cases.open_what_is_due(timezone.now())
    sweep()
    assert CashCase.objects.get(patron__card="P-17").amount == 2100_00


def assert_journal(house, month):
    def file(format):
        return house.callers["manager"].get(f"months/{month}/?format={format}").text

    columns = "entry", "account", "account_name", "venue", "game", "cost_centre"
    rows = csv.DictReader(file("journal").splitlines())
    assert [(*map(row.get, columns), float(row["amount"])) for row in rows] == [
        ("gaming", "1900", "Cash", "", "", "", 12_980),
        ("gaming", "1910", "Markers", "", "", "", 2000),
        ("gaming", "1920", "Vouchers", "", "", "", 500),
        ("gaming", "1940", "Chips in the trays", "", "", "", -4600),
        ("gaming", "1950", "Chips in the cage", "", "", "", -10_000),
        ("gaming", "3030", "Gaming revenue", "Harbour", "Baccarat", "HARBOUR", 1000),
        ("gaming", "1960", "Gaming revenue", "Harbour", "Blackjack", "HARBOUR", 200),
        ("gaming", "1960", "Gaming revenue", "Main", "Blackjack", "MAIN", -1300),
        ("gaming", "3020", "Roulette revenue", "Main", "Roulette", "MAIN", -780),
        ("tax", "1980", "Gaming tax", "Main", "", "MAIN", 208),
        ("tax", "1990", "Gaming tax to pay", "", "", "", -208),
        ("share", "2000", "Hosts' shares", "Harbour", "", "HARBOUR", 350),
        ("share", "2010", "Hosts' shares to pay", "", "", "", -350),
    ]
    assert '"Roulette revenue, Main, Roulette",3020,Tax Exempt,-780.00,Cost centre,MAIN' in file(
        "xero"
    )
    rows = csv.DictReader(file("quickbooks").splitlines())
    [row] = [row for row in rows if row["Account Name"] == "Roulette revenue"]
    assert (row["Credits"], row["Class"]) == ("780.00", "MAIN")
    assert '#OBJEKT 1 "MAIN" "MAIN"' in file("sie")
    assert '#TRANS 3020 {1 "MAIN"} -780.00 "" "Roulette revenue, Main, Roulette"' in file("sie")


@pytest.fixture
def clock(house, monkeypatch):
    """The time, which starts early in a gaming day and runs on. Add to it to jump ahead."""
    real = timezone.now
    ahead = [house.row.start_of(house.row.gaming_day(real()) + timedelta(days=1)) - real()]
    monkeypatch.setattr(timezone, "now", lambda: real() + ahead[0])
    return ahead


def test_it_ties_from_the_shifts_reports_to_the_journal_and_the_bundle(house, office, clock):
    main = Venue(name="Main")
    harbour = Venue(name="Harbour", share=Decimal(40), rent=300_00, minimum_share=50_00)
    for venue in (main, harbour):
        saving.save_venue(venue, None)
    shifts, month = work_the_day(house, main, harbour), Month.current()
    day = house.row.gaming_day(timezone.now())
    keep_books(office, main, harbour)
    assert_reports(house, shifts, month)
    assert_cash_log(house)
    assert signing.sign_off_clean(Report.objects.all(), house.staff["auditor"]) == 4
    clock[0] += timedelta(days=32)
    assert house.callers["auditor"].post(f"months/{month}/close/").status_code == 201
    saving.save_venue(Venue(pk=harbour.pk, name="Renamed", share=Decimal(10)), None)
    assert_journal(house, month)
    seal()
    packing.pack(Period(day, day), bundle := io.BytesIO(), float)
    assert list(_totals(checking.examine(bundle, Folder.ours().verifiers()))) == [
        "Shifts whose reports the events give: 4. Signed off: 4.",
        "Their rounds, which replay to what was paid: 2.",
        "Hand win: 1050.00 EUR. The counted shifts at AR1, PB1 have none.",
        "Drop: 15480.00 EUR",
        "Win: 880.00 EUR",
    ]
    assert whole.verify(replay=True).faults == []
