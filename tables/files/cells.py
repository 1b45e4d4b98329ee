"""The cells of a sheet, as text."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.errors import Malformed, quoted

MAX_COLUMNS = 1024
# What databases and statistics programs write for no value. Null and Nan are also surnames.
_NULLS = {"NULL", "null", "\\N", "N/A", "n/a", "#N/A", "NaN", "NaT", "(null)", "<null>", "<NA>"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2066\u2067\u2068\u2069"))
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(.*?)'?""")
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+e\+?|e\+)[0-9]+", re.IGNORECASE)
_WITH_DECIMALS = re.compile(r"([0-9]+)[.,]00?")
_PADDED_FORMAT = re.compile(r'(?:[0#]|"[^"0#]*"|\\[^0#]|[- ])+')


class Number(str):
    """A cell that a workbook holds as a number, so its decimal mark is a point."""

    number_format = ""  # such as $#,##0.00


class BrokenFormula(str):
    """A formula that has never been calculated, or that ended in an error."""


class Sheet(NamedTuple):
    rows: list[tuple[int, list[str]]]  # each row that is not empty, with its number
    name: str = ""
    hidden: frozenset[int] = frozenset()  # the numbers of the rows that nobody sees
    has_commas: bool = False  # they separate its cells, so one may have cut a cell in two


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Malformed(_("The file may have {count} columns at most.").format(count=MAX_COLUMNS))


def cleaned(cell: str) -> str:
    """Return a cell without its padding or Excel's ="0101" and '0101. A null becomes empty."""
    if type(cell) is not str:
        return cell
    cell = (cell if cell.isascii() else cell.translate(_INVISIBLE)).replace("\0", "\ufffd")
    cell = " ".join(cell.split())
    if cell.startswith(("=", "'")) and (kept := _KEPT_AS_TEXT.fullmatch(cell)):
        return (kept[1] or kept[2] or "").strip()
    return "" if cell in _NULLS else cell


def folded(text: str) -> str:
    """Return the text in small letters, with no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def whole_identifier(cell: str) -> str:
    """Return an `identifier`, but refuse one that a spreadsheet has turned into 4.01E+12."""
    if _ROUNDED.fullmatch(cell):
        message = _("A spreadsheet has rounded {code}. Format the column as text.")
        raise Malformed(message.format(code=quoted(cell)))
    return identifier(cell)


def identifier(cell: str) -> str:
    """Return a card number or a code as it was meant.

    70011.0 is 70011, and the number 4711 in a cell with the format 0000000 is 0004711.
    """
    shown = cell.number_format if isinstance(cell, Number) and cell.isdecimal() else ""
    if "0" in shown and _PADDED_FORMAT.fullmatch(shown):
        first, *others = re.split("[0#]", re.sub(r'["\\]', "", shown))
        digits = cell.zfill(shown.count("0")).rjust(len(others), "#")
        lead = len(digits) - len(others)
        rest = "".join(map(str.__add__, digits[lead:], others))
        return f"{first}{digits[:lead]}{rest}".replace("#", "").strip("- ")
    whole = _WITH_DECIMALS.fullmatch(cell)
    return whole[1] if whole else str(cell)
