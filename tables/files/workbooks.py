"""Reading the sheets of an Excel workbook.

Calamine reads the values. It does not say how a cell is formatted, whether its row is hidden or
whether its formula was ever calculated, so those are taken from the sheet's XML.
"""

import html
import io
import posixpath
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from tables.errors import Malformed
from tables.files.cells import BrokenFormula, Number, Sheet, check_width

MAX_SHEETS = 20
MAX_MEGABYTES = 100  # when it is unpacked
_MAX_STYLES = 2**16  # Excel's own limit
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class _Survey:
    """What calamine leaves out of a sheet. A cell's place is its row and column, from 1."""

    hidden: set[int] = field(default_factory=set)
    styles: dict[tuple[int, int], int] = field(default_factory=dict)
    broken: set[tuple[int, int]] = field(default_factory=set)
    height: int = 0
    width: int = 0
    text_size: int = 0


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _check_size(sum(part.file_size for part in archive.infolist()))
            return _sheets(archive, CalamineWorkbook.from_filelike(io.BytesIO(content)))
    except Malformed:
        raise
    except Exception:  # a damaged file raises whatever one of three parsers does
        raise Malformed(
            _("The file cannot be read as a workbook. Save it as XLSX or CSV, with no password.")
        ) from None


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Malformed(_("The workbook is too large when it is unpacked. Save it as CSV."))


def _sheets(archive: ZipFile, book: CalamineWorkbook) -> list[Sheet]:
    # A program that cannot calculate stores 0 for a formula, and asks Excel to do it on opening.
    zero_is_stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', _part(archive, "workbook")))
    lengths = [*map(len, re.split(rb"<(?:\w+:)?si\b", _part(archive, "sharedStrings"))[1:])]
    shown = {tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible}
    formats, sheets, size = _number_formats(_part(archive, "styles")), [], 0
    for name, path in _sheet_paths(archive)[:MAX_SHEETS]:
        survey = _survey(archive, path, lengths, zero_is_stale)
        size += survey.text_size + survey.height * survey.width * 10
        _check_size(size)
        check_width(survey.width)
        values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        rows = {}
        for number, row in enumerate(values, 1):
            if row.count("") < len(row):
                rows[number] = [_text(value) for value in row]
        for (number, column), style in survey.styles.items():
            if number in rows and isinstance(cell := rows[number][column - 1], Number):
                cell.number_format = formats.get(style, "")
        for number, column in survey.broken:
            cells = rows.setdefault(number, [])
            cells += [""] * (column - len(cells))
            cells[column - 1] = BrokenFormula("=")
        hidden = frozenset(survey.hidden if name in shown else rows)
        sheets.append(Sheet(sorted(rows.items()), name, hidden))
    return sheets


def _text(value: object) -> str:
    is_number = type(value) in (int, float)
    return Number(f"{value:.15g}") if is_number else str(value)  # Excel keeps 15 digits


def _part(archive: ZipFile, name: str) -> bytes:
    paths = {path.lower(): path for path in archive.namelist()}
    return archive.read(paths[path]) if (path := f"xl/{name}.xml".lower()) in paths else b""


def _sheet_paths(archive: ZipFile) -> list[tuple[str, str]]:
    """Return the name of each sheet of cells and its path in the archive, in the tabs' order."""
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
        for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        if link.attrib["Type"].endswith("/worksheet")
    }
    return [
        (tab.attrib["name"], paths[value])
        for tab in fromstring(_part(archive, "workbook")).iterfind("{*}sheets/{*}sheet")
        for key, value in tab.items()
        if key.endswith("}id") and paths.get(value) in archive.namelist()
    ]


def _number_formats(styles: bytes) -> dict[int, str]:
    """Return the number format of each style that has one of the workbook's own.

    It searches the XML and does not parse it, because workbooks collect styles by the thousand.
    """

    def values(tag: bytes, xml: bytes, attribute: bytes) -> list[str]:
        tags = islice(re.finditer(rb"<(?:\w+:)?%b\b[^<]*" % tag, xml), _MAX_STYLES)
        pattern = re.compile(rb'\b%b="([^"]*)"' % attribute)
        found = (pattern.search(each[0]) for each in tags)
        return [html.unescape(each[1].decode()) if each else "" for each in found]

    own = styles.partition(b"numFmts")[2].partition(b"numFmts")[0]
    ids, codes = (values(b"numFmt", own, name) for name in (b"numFmtId", b"formatCode"))
    formats = dict(zip(ids, codes, strict=True))
    used = values(b"xf", styles.partition(b"cellXfs")[2], b"numFmtId") if formats else []
    return {style: formats[id] for style, id in enumerate(used) if id in formats}


def _survey(archive: ZipFile, path: str, lengths: list[int], zero_is_stale: bool) -> _Survey:
    found, number = _Survey(), 0
    with archive.open(path) as source:
        for _event, row in iterparse(source):
            if not row.tag.endswith("}row"):
                continue
            number, column, space = int(row.get("r", number + 1)), 0, row.tag[:-3]
            if row.get("hidden") in ("1", "true") or float(row.get("ht", 1)) == 0:
                found.hidden.add(number)
            for cell in row:
                letters = (place := cell.get("r", "")).rstrip("0123456789")
                column = _column(letters) if place else column + 1
                if not len(cell):
                    continue
                found.height = max(found.height, int(place[len(letters) :] or number))
                found.width, value = max(found.width, column), cell.findtext(f"{space}v")
                if cell.get("t") == "s":
                    found.text_size += lengths[int(value or 0)]
                elif _is_broken(cell, value, cell.find(f"{space}f") is not None, zero_is_stale):
                    found.broken.add((number, column))
                elif value and cell.get("s"):
                    found.styles[number, column] = int(cell.attrib["s"])
            row.clear()
    return found


def _is_broken(cell: Element, value: str | None, has_formula: bool, zero_is_stale: bool) -> bool:
    if cell.get("t") == "e":
        return value != "#N/A"  # which is how a look-up says that it found nothing
    return has_formula and (value == "0" and zero_is_stale if value else cell.get("t") != "str")


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters.upper())))
