"""A sheet as rows of text, with what a workbook knows about them and CSV does not."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.errors import Malformed

MAX_BYTES = 1024 * 1024
MAX_ROWS = 10_000
MAX_COLUMNS = 50

Grid = list[tuple[int, list[str]]]  # each row that is not empty, with its number


class Number(str):
    """A cell that the spreadsheet itself holds as a number, so its point is a point."""

    shown_as = ""  # its format, such as $#,##0.00


class Uncalculated(str):
    """A formula that a program wrote, and that no spreadsheet has worked out since."""


class Sheet(NamedTuple):
    grid: Grid
    name: str = ""
    hidden: frozenset[int] = frozenset()  # the numbers of the rows that nobody sees
    commas: bool = False  # they part its cells, so one may have cut an amount in two


def bare(cell: str) -> str:
    """Without the spaces around it, or the ="0101" and '0101 that make Excel keep text as text."""
    if type(cell) is not str:
        return cell
    cell = re.sub("[\u2066-\u2069]", "", cell)  # which our own files have around Arabic figures
    cell = cell.strip().strip("\ufeff\u200b\u200e\u200f\x1a").strip()
    kept = re.fullmatch(r"""="(.*)"|'(.*?)'?""", cell)
    return (kept[1] or kept[2] or "").strip() if kept else cell


def folded(text: str) -> str:
    """In small letters with no accents, which also undoes what Windows-1252 makes of ő and ű."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Malformed(_("The file may have {count} rows at most.").format(count=MAX_ROWS))
