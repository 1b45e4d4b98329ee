"""The sheets of an Excel workbook."""

import io
import posixpath
import re
import zipfile
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring, iterparse

from django.utils.translation import gettext as _

from tables.errors import Malformed
from tables.files.cells import (
    MAX_BYTES,
    MAX_COLUMNS,
    Number,
    Sheet,
    Uncalculated,
    bare,
    check_length,
)

MAX_SHEETS = 20
_LAST_ROW = 2**20  # Excel's own
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


class _Survey(NamedTuple):
    """What openpyxl does not tell of a sheet that it reads row by row."""

    filled: set[int]
    hidden: set[int]
    uncalculated: set[str]  # such as B2


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def sheets(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 20 * MAX_BYTES:
                raise Malformed(_("The workbook may be 20 MB at most when it is unpacked."))
            # A program that cannot calculate stores 0 for a formula, and leaves Excel this request.
            asks = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            found = [*zip(book.worksheets, _sheet_paths(archive), strict=True)][:MAX_SHEETS]
            return [_sheet(each, _survey(archive, path, bool(asks))) for each, path in found]
    except Malformed:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise Malformed(
            _("The file cannot be read as a workbook. Save it as XLSX or CSV, with no password.")
        ) from None


def _sheet_paths(archive: zipfile.ZipFile) -> list[str]:
    """Return where each sheet of cells is in the archive, in the order of the tabs."""
    links = {
        each.get("Id"): each for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    tabs = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    linked = [links[id] for tab in tabs if (id := tab.get(_LINK))]
    paths = [
        posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).removeprefix("/")
        for link in linked
        if "chartsheet" not in link.attrib["Type"]
    ]
    held = set(archive.namelist())
    return [path for path in paths if path in held]


def _survey(archive: zipfile.ZipFile, path: str, zero_is_stand_in: bool) -> _Survey:
    found, number = _Survey(set(), set(), set()), 0
    with archive.open(path) as source:
        for _event, row in iterparse(source):
            if not row.tag.endswith("}row"):
                continue
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true") or float(row.get("ht", 1)) == 0:
                found.hidden.add(number)
            for cell in row:
                parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
                value = parts.get("v")
                unknown = (not value and cell.get("t") != "str") or (
                    value == "0" and zero_is_stand_in
                )
                if "f" in parts and unknown:
                    found.uncalculated.add(cell.get("r", ""))
                if value or "is" in parts or ("f" in parts and unknown):
                    found.filled.add(number)
            row.clear()
    return found


def _sheet(sheet: Any, survey: _Survey) -> Sheet:
    # The size that a sheet states for itself may be wrong, so it is given one.
    last = min(max(survey.filled, default=1), _LAST_ROW)
    grid = []
    for number, row in enumerate(sheet.iter_rows(1, last, 1, MAX_COLUMNS), 1):
        if number in survey.filled and any(cells := [_cell(each, survey) for each in row]):
            grid.append((number, cells))
            check_length(len(grid))
    hidden = survey.hidden if sheet.sheet_state == "visible" else survey.filled
    return Sheet(grid, sheet.title, frozenset(hidden))


def _cell(cell: Any, survey: _Survey) -> str:
    if survey.uncalculated and getattr(cell, "coordinate", None) in survey.uncalculated:
        return Uncalculated("=")
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        number = Number(f"{cell.value:.15g}")  # as many digits as a spreadsheet shows
        number.shown_as = cell.number_format
        return number
    return "" if cell.value is None else bare(str(cell.value))
