import re

import pytest
from django.utils import timezone

from audit.shifts.tasks import sweep
from tables.floor.house import saving as set_up
from tests.audit.books import example
from tests.audit.downloads import csv_rows, fetch, page_of, pdf_text, xlsx_rows
from tests.forms import soup
from tests.house import ExampleHouse

EXAMPLE = {"Opener": "20000", "Fills": "5000", "Credits": "2000", "Buy-ins": "7500"}
EXAMPLE |= {"Hand win": "1250", "Closer": "16700", "Drop": "7600", "Expected closer": "16750"}
EXAMPLE |= {"Tray variance": "-50", "Drop variance": "100", "Net variance": "50", "Win": "1300"}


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
    sweep()
    rows = csv_rows(fetch(house, "csv"))
    assert all(
        [label, "not counted"] in rows for label in ("Opener", "Win", "Drop", "Tray variance")
    )
