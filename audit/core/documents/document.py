"""A report as tables of typed cells, so that every format shows the same figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date
from babel.numbers import format_decimal
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from audit.core.documents.charts import LazyChart
from tables.models import House
from tables.wording.messages import isolated
from tables.wording.money import locale, text_money

LONG = 300  # rows. A page lists no more, and a longer file is made by a background job.


@dataclass(frozen=True)
class Instant:
    """A time of day to the millisecond, for matching against video."""

    moment: datetime


@dataclass(frozen=True)
class Rate:
    """A figure with one decimal, which is not money."""

    value: Decimal
    percent: bool = False


@dataclass(frozen=True)
class Link:
    """Text that links to a page. A file has the text alone."""

    text: str
    url: str


class Remark(str):
    """Words in the place of a figure, such as one that is shared with other shifts."""


class NotApplicable(Remark):
    """A figure that does not exist, such as the hand win of a table whose cards nobody enters."""


def not_applicable() -> NotApplicable:
    return NotApplicable(_("not applicable"))


# A Decimal is money. None is a figure that nobody has counted, which is not the same as 0.
Cell = str | int | Decimal | date | datetime | Instant | Rate | Link | None


class Section(NamedTuple):
    title: str
    columns: Sequence[str]  # none, for a list of labels and values
    rows: Sequence[Sequence[Cell]]
    total: Sequence[Cell] = ()
    note: str = ""
    chart: LazyChart | None = None
    anchor: str = ""  # its id on the page
    is_shaded: bool = False  # a heat map: each whole number is the darker the larger it is
    technical: int = 0  # so many of the last rows are behind "Technical details" on the page


class Document(NamedTuple):
    title: str
    subtitle: str
    file_name: str
    sections: Sequence[Section]
    headlines: Sequence[tuple[str, Cell]] = ()  # repeated from the sections, to be seen first
    chart: LazyChart | None = None
    is_card: bool = False  # sentences, set large on one page

    @property
    def is_long(self) -> bool:
        return sum(len(section.rows) for section in self.sections) > LONG


def is_figure(cell: Cell) -> bool:
    return cell is None or isinstance(cell, int | Decimal | Rate | Remark)


def figure_columns(section: Section) -> list[bool]:
    return [any(map(is_figure, column)) for column in zip(*section.rows, strict=True)]


def shades(section: Section) -> list[list[int]]:
    """Return how dark each cell of a heat map is, from 0 to 5."""
    numbers = [
        [max(c, 0) if section.is_shaded and isinstance(c, int) else 0 for c in row]
        for row in section.rows
    ]
    most = max((number for row in numbers for number in row), default=0) or 1
    return [[-(-5 * number // most) for number in row] for row in numbers]


def shown(cell: Cell) -> str:
    """Return a cell as people read it, in their own language and the house's time."""
    return isolated(cell if isinstance(cell, str) else _written(cell))


def _written(cell: Cell) -> str:
    language, house = locale() or "en", House.current()
    match cell:
        case None:
            return _("not counted")
        case Decimal():
            return text_money(cell)
        case int():
            return _number(cell, None, language)
        case Rate():
            return _number(cell.value, "#,##0.0", language) + "%" * cell.percent
        case Instant():
            return house.time_of_day(cell.moment, "milliseconds")
        case datetime():
            return f"{_written(cell.astimezone(house.zone).date())} {house.time_of_day(cell)}"
        case date() if get_language_bidi() and locale():
            # The locale's own look, without the marks that scramble it beside Latin letters.
            return f"{cell:%Y/%m/%d}"
        case date():
            return cell.isoformat() if language == "en" else format_date(cell, "medium", language)
        case Link():
            return cell.text
    return cell


@lru_cache(maxsize=8192)
def _number(value: int | Decimal, pattern: str | None, language: str) -> str:
    """Format a number. It is cached, since Babel is slow and a report repeats its numbers."""
    return format_decimal(value, pattern, locale=language)


def only_the_last(listed: int, in_all: int) -> str:
    """Return the note under a list that was cut short, or nothing if it is whole."""
    message = _("Only the last {count} are listed here. The CSV and XLSX files have them all.")
    return message.format(count=listed) if listed < in_all else ""
