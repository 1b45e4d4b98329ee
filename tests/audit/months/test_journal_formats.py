"""Each format, read as its own description says, gives the same balances as our CSV."""

import csv
import io
import shlex
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from audit.models import Bookkeeping
from audit.models.months import ACCOUNTS
from audit.months.events import BookkeepingSaved
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Venue
from tests.audit.months.test_closing import JUNE, close, get

NUMBERS = {name: str(1900 + place) for place, name in enumerate(ACCOUNTS)}


@pytest.fixture
def june(house, nights):
    saving.save_venue(venue := Venue(name='Kajen "Öst", 2', share=30), None)
    nights.table("PUB", venue=venue).box += 5000
    nights.work(date(2026, 6, 9), "PUB")
    sweep()
    return lambda format: get(house, JUNE, format)


def number_the_accounts():
    saving.save_row(BookkeepingSaved, Bookkeeping(tax_bands=[("22", None)], **NUMBERS), None)


def rows(answer):
    return list(csv.DictReader(io.StringIO(answer.text)))


def test_every_format_has_the_same_balanced_entries(june):
    number_the_accounts()
    own = [(r["number"], r["account"], Decimal(r["amount"])) for r in rows(june("journal"))]
    sums = Counter()
    for number, _account, amount in own:
        sums[number] += amount
    assert dict(sums) == {"202606-001": 0, "202606-002": 0, "202606-003": 0}

    xero = rows(june("xero"))
    assert [(r["*Narration"][:10], r["*AccountCode"], Decimal(r["*Amount"])) for r in xero] == own
    assert {(r["*Date"], r["*TaxRate"]) for r in xero} == {("30 Jun 2026", "Tax Exempt")}

    quickbooks, numbers = (
        rows(june("quickbooks")),
        {str(ACCOUNTS[k]): v for k, v in NUMBERS.items()},
    )
    assert own == [
        (r["Journal No."], numbers[r["Account Name"]], Decimal(r["Debits"] or f"-{r['Credits']}"))
        for r in quickbooks
    ]
    assert {r["Journal Date"] for r in quickbooks} == {"30/06/2026"}

    lines = june("sie").content.decode("cp437").splitlines()
    records = [shlex.split(line) for line in lines]
    assert [r[0] for r in records[:6]] == [
        "#FLAGGA",
        "#PROGRAM",
        "#FORMAT",
        "#GEN",
        "#SIETYP",
        "#FNAMN",
    ]
    entries, read = [], []
    for label, *fields in records:
        entries += [fields] if label == "#VER" else []
        read += [(entries[-1][3][:10], fields[0], Decimal(fields[2]))] if label == "#TRANS" else []
    assert read == own
    assert entries[-1] == ["", "", "20260630", '202606-003 Share: Kajen "Öst", 2 (provisional)']
    assert {r[1] for r in records if r[0] == "#KONTO"} == {account for _, account, _ in own}


def test_a_format_that_needs_account_numbers_asks_for_them_even_after_the_close(
    june, house, nights, office
):
    assert [june(each).status_code for each in ("xero", "sie", "quickbooks")] == [409, 409, 200]
    page = office("manager").get("/month/", {"month": str(JUNE), "format": "sie"})
    assert "needs an account number for Cash" in page.text
    nights.sign()
    assert close(house, JUNE).status_code == 201
    number_the_accounts()
    assert rows(june("xero"))[0]["*AccountCode"] == NUMBERS["cash"]
    assert b"provisional" not in june("sie").content


def test_a_shifts_csv_leaves_an_empty_value_empty(june, house):
    text = house.callers["manager"].get("shifts/1/report/?format=csv").text
    assert ["Signed off by", ""] in csv.reader(io.StringIO(text))
    assert "'-" not in text
