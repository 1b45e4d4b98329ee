"""Fetching a report, and reading it as another program would."""

import csv
import io

from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from audit.shifts import reconciling
from tests.forms import soup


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


def chart_on(browser, path):
    """Return the text of a page's first chart, with every value that a touch can show."""
    return " ".join(soup(browser.get(path)).select_one("figure.chart").text.split())
