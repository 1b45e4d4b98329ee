"""The rows of a file once its columns are known."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.core.imports.columns import TOTAL, any_word
from audit.core.imports.reading import Grid
from tables.errors import Malformed, quoted
from tables.files.cells import BrokenFormula, cleaned, folded

_FOOTER = any_word(
    "count, headcount, number of, average, rows, row, records, page, end, printed, exported, "
    "generated, antal, rader, sida, darab, sor, oldal, العدد, عدد, صفحة"
)
_COUNTED = re.compile(  # as in 250,records
    r"(total )?(members|players|patrons|customers|employees|records|rows|medlemmar|rader)\W*"
)
_GARBLED = re.compile("[\x00-\x1f\x7f-\x9f\ufffd]")
_NAMES = ("name", "first_name", "last_name")


class Row(NamedTuple):
    number: int
    cells: dict[str, str]  # by the name of the column. One that the file lacks is left out.
    written: list[str]  # every cell, as the file has it
    fault: str  # why its cells cannot be taken as they stand, if they cannot

    def get(self, name: str) -> str:
        return self.cells.get(name, "")

    @property
    def text(self) -> str:
        return " ".join(filter(None, map(cleaned, self.written)))

    def check(self) -> None:
        if self.fault:
            raise Malformed(self.fault)

    def is_footer(self, key: str) -> bool:
        """Return whether it is a total or a page number under a list of people.

        `key` names the column that tells them apart.
        """
        own, name = folded(self.get(key)), folded(self.get("name"))
        if own and not own.isdecimal():
            return bool(TOTAL.search(own) or _FOOTER.search(own)) or not re.search(r"\w", self.text)
        # Page and Sum are also names, so a row that has other words is taken for a person's.
        worded = [folded(cell) for cell in self.cells.values() if re.search(r"[^\W\d]", cell)]
        if len(worded) == 1 and _COUNTED.fullmatch(worded[0]):
            return True
        if own or len(worded) > 1:
            return worded == [name] and bool(TOTAL.fullmatch(name.strip(": ")))
        text = folded(self.text)
        if not re.search(r"[^\W\d]", text) and not any(self.cells.values()):
            return True  # sums under columns that are not read
        return bool(TOTAL.search(text) or (_FOOTER.search(text) and re.search(r"\d", text)))

    def full_name(self, *, family_first: bool) -> str:
        """Return the name, whether it is in one column or in several."""
        name, first, last = map(self.get, _NAMES)
        if (first and last) or not name:
            parts = [first, self.get("middle_name")]
            return name or " ".join(
                filter(None, [last, *parts] if family_first else [*parts, last])
            )
        # Beside a surname, the column Name may have only the first name, and the other way round.
        return name if (first or last) in name else " ".join(filter(None, [first, name, last]))


def rows_of(grid: Grid, positions: Mapping[str, int]) -> Iterator[Row]:
    headings = grid.headings
    width = max((at + 1 for at, heading in enumerate(headings) if heading.strip()), default=None)
    # Some programs end every row with a separator, but not the heading row.
    longest = max(len(headings), min((len(row) for _n, row in grid.rows), default=0))
    is_tight = grid.sheet.has_commas and not any(cell.startswith(" ") for cell in headings)
    after_names = [positions[name] + 1 for name in _NAMES if name in positions and is_tight]
    for number, row in grid.rows:
        cells = {name: cleaned(row[at]) if at < len(row) else "" for name, at in positions.items()}
        fault = ""
        is_long = grid.sheet.has_commas and len(row) > longest
        if width and (is_long or "".join(row[width:]).strip()):
            fault = _(
                "It has more cells than the heading row. A cell with a comma in it needs quotes."
            )
        elif any(_was_cut(row, at) for at in after_names):
            fault = _("A comma may have cut the name in two. Put the name in quotes.")
        elif BrokenFormula in map(type, cells.values()):
            fault = _(
                "A formula has an error, or has never been calculated. "
                "Open the file in a spreadsheet, and save it again."
            )
        elif _GARBLED.search(text := " ".join(cells.values())):
            message = _("A letter is garbled in {cell}. Check the file's encoding.")
            fault = message.format(cell=quoted(text))
        yield Row(number, cells, row, fault)


def _was_cut(row: list[str], place: int) -> bool:
    """Return whether this cell alone begins with a space, like the second half of `Six, Test`."""
    cell = row[place] if place < len(row) else ""
    is_words = cell.startswith(" ") and not cell.endswith(" ") and not any(map(str.isdigit, cell))
    return is_words and sum(each.startswith(" ") for each in row) == 1 and cell[1].isalpha()
