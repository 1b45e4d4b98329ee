"""Turning a file into rows under headings: its encoding, its separator and its heading row."""

import codecs
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from babel import Locale
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from audit.core.imports.columns import plain
from audit.core.imports.questions import Questions
from audit.models import RememberedLayout
from tables.errors import Malformed, quoted
from tables.files.cells import Sheet, cleaned
from tables.files.csv_files import SEPARATORS, read_csv, too_many_rows
from tables.files.text import unicode_text
from tables.files.workbooks import is_workbook, read_workbook
from tables.records.envelope import digest_of

MAX_BYTES = 10 * 1024 * 1024
_TOP = 50  # the headings are looked for in so many rows
_START = 100_000  # characters, which is enough to choose a separator or an encoding by
_NO_HEADINGS = -1
# The code page in which Excel saves CSV for each language.
_CODE_PAGES = {"en": 1252, "sv": 1252, "hu": 1250, "ar": 1256, "ru": 1251, "el": 1253, "tr": 1254}
_ENCODING = re.compile(r"cp\d+|iso8859-\d+|mac-\w+|utf-(8|16|32)\S*|ascii")


class Fit(NamedTuple):
    """How well a row would do for the headings. A greater one is better."""

    is_complete: bool  # it has every column that is needed
    known: int


class Grid(NamedTuple):
    """The part of a sheet that holds the data."""

    sheet: Sheet
    title: str  # the sheet's name, and all that stands above the headings
    headings: list[str]  # the columns' numbers, if it has none
    rows: list[tuple[int, list[str]]]
    has_headings: bool

    def cells(self, place: int) -> set[str]:
        """Return the different things that are written in a column."""
        return {*map(cleaned, {row[place] for _n, row in self.rows if place < len(row)})} - {""}


def digest_of_headings(headings: Sequence[str]) -> str:
    return digest_of({"headings": [word for word in map(plain, headings) if word]})


class Reader:
    def __init__(
        self, kind: str, questions: Questions, fit: Callable[[Sequence[str]], Fit], max_rows: int
    ) -> None:
        self.questions, self._fit, self.max_rows = questions, fit, max_rows
        self.layouts = RememberedLayout.answers_by_headings(kind)

    def read(self, content: bytes, has_headings: Callable[[Grid], bool]) -> Grid:
        """Return the data. `has_headings` judges a sheet in which too few were recognised."""
        if len(content) > MAX_BYTES:
            raise Malformed(_("The file may be 10 MB at most."))
        sheets = read_workbook(content) if is_workbook(content) else [self._csv(content)]
        if not (sheets := [sheet for sheet in sheets if sheet.rows]):
            raise Malformed(_("The file is empty."))
        sheet = self._chosen_sheet(sheets)
        fit, start = self._heading_row(sheet)
        if not fit.is_complete:
            bare = _grid(sheet, _NO_HEADINGS)
            start = self._chosen_row(sheet, start if has_headings(bare) else _NO_HEADINGS)
        grid = _grid(sheet, start)
        if len(grid.rows) > self.max_rows:
            raise too_many_rows(self.max_rows)
        self.questions.remembered = self.layouts.get(digest_of_headings(grid.headings), {})
        return grid

    def _csv(self, content: bytes) -> Sheet:
        text = unicode_text(content)
        text = self._decoded(content) if text is None else text
        return read_csv(text, self._separator(text)[0], self.max_rows)

    def _decoded(self, content: bytes) -> str:
        choices = _encodings()
        if named := self.questions.given.get("encoding"):
            choices.setdefault(named, named)
        language = (get_language() or "en")[:2]
        usual = self._remembered_encoding(content) or f"cp{_CODE_PAGES.get(language, 1252)}"
        label = _("The file is not Unicode. Which encoding shows its letters correctly?")
        encoding = self.questions.ask("encoding", label, choices, suggestion=usual)
        with suppress(LookupError, ValueError):
            is_known = _ENCODING.fullmatch(codecs.lookup(encoding).name)
            if is_known and "\0" not in (text := content.decode(encoding, "replace")):
                return text
        message = _("The file is not a workbook, and not text in Unicode or in {encoding}.")
        raise Malformed(message.format(encoding=quoted(encoding)))

    def _remembered_encoding(self, content: bytes) -> str | None:
        """Return the encoding in which the file has the headings of one that was loaded in it."""
        for encoding in {answers.get("encoding", "") for answers in self.layouts.values()} - {""}:
            _separator, sheet = self._separator(content[:_START].decode(encoding, "replace"))
            for _number, row in sheet.rows[:_TOP]:
                if self.layouts.get(digest_of_headings(row), {}).get("encoding") == encoding:
                    return encoding
        return None

    def _separator(self, text: str) -> tuple[str, Sheet]:
        """Return the separator that gives the best headings, with the first rows that it gives."""
        start = partial(read_csv, text[:_START], max_rows=_TOP, strict=False)

        def merit(tried: tuple[str, Sheet]) -> tuple[Fit, int]:
            return self._heading_row(tried[1])[0], sum(len(row) > 1 for _n, row in tried[1].rows)

        return max(((separator, start(separator)) for separator in SEPARATORS), key=merit)

    def _heading_row(self, sheet: Sheet) -> tuple[Fit, int]:
        """Return how well the likeliest heading row fits, and its index."""
        rows = [row for _number, row in sheet.rows[:_TOP]]
        for index, row in enumerate(rows if self.layouts else ()):
            if digest_of_headings(row) in self.layouts:
                return Fit(True, len(row)), index
        fits = [(self._fit(row), sum(map(bool, row)) > 1, -at) for at, row in enumerate(rows)]
        fit, _is_wide, index = max(fits, default=(Fit(False, 0), False, 0))
        return fit, -index

    def _chosen_sheet(self, sheets: list[Sheet]) -> Sheet:
        if len(sheets) == 1:
            return sheets[0]
        filled = [
            sheet
            for sheet in sheets
            for fit, start in [self._heading_row(sheet)]
            if fit.is_complete and sheet.rows[start + 1 :]
        ]
        shown = [sheet for sheet in filled if sheet.rows[-1][0] not in sheet.hidden] or filled
        by_name, first = {sheet.name: sheet for sheet in sheets}, (shown or sheets)[0].name
        name = self.questions.ask(
            "sheet",
            _("The workbook has several sheets. Which one is to be loaded?"),
            {name: name for name in by_name},
            default=first if len(shown) == 1 else "",
            suggestion=first,
            remember=False,
        )
        return by_name[name]

    def _chosen_row(self, sheet: Sheet, likeliest: int) -> int:
        choices = {
            str(index): f"{number}: {', '.join(filter(None, row))[:60]}"
            for index, (number, row) in enumerate(sheet.rows[: max(10, likeliest + 1)])
        }
        choices[str(_NO_HEADINGS)] = _("It has no headings")
        label = _("Which row has the headings?")
        return int(
            self.questions.ask("top", label, choices, default=str(likeliest), remember=False)
        )


def _grid(sheet: Sheet, start: int) -> Grid:
    headings = [] if start == _NO_HEADINGS else sheet.rows[start][1]
    if not headings:  # a title is then whatever has only one cell
        wide = (at for at, (_n, row) in enumerate(sheet.rows) if sum(map(bool, row)) > 1)
        start = next(wide, 0)
    above = [cleaned(cell) for _number, row in sheet.rows[:start] for cell in row]
    rows = [each for each in sheet.rows[start:] if each[1] != headings]  # joined files repeat them
    numbers = [str(at + 1) for at in range(max((len(row) for _n, row in rows), default=0))]
    title = " ".join(filter(None, [sheet.name, *above]))
    return Grid(sheet, title, headings or numbers, rows, bool(headings))


def _encodings() -> dict[str, str]:
    """Return the code pages that the page offers, each labelled with its languages."""
    languages: dict[int, list[str]] = {}
    for language, page in _CODE_PAGES.items():
        name = Locale(language).get_language_name(get_language() or "en")
        languages.setdefault(page, []).append(name or language)
    return {
        f"cp{page}": f"{', '.join(names)} (Windows-{page})" for page, names in languages.items()
    }
