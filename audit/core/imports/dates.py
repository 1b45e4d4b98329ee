"""Reading dates as spreadsheets write them. One that has two meanings is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property, lru_cache

from babel.dates import get_day_names, get_month_names
from django.conf import settings
from django.utils.translation import gettext as _

from audit.core.imports.columns import any_word
from audit.core.imports.questions import Questions
from audit.core.imports.reading import Grid
from tables.errors import Malformed, quoted
from tables.files.cells import folded

_TIME = re.compile(
    r"(?:(?<=\d)t|(?<![\d:+]))(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap])?(?(3)\.?m\.?)"
    r" ?(z|utc|[+-]\d\d:?\d\d)?"
)
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")  # Excel's count of days, from 1982 to 2119
_EXCELS_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
_GAP = r"[-./, ]{0,3}"
# Each shape, with the orders that its parts may be in. December has become <12> in the text.
_SHAPES = {
    r"(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)": ["ymd"],
    r"(20\d\d|9999)(\d\d)(\d\d)": ["ymd"],
    r"(\d\d)-(\d\d)-(\d\d)": ["dmy", "mdy", "ymd"],
    r"(\d\d?)[-./] ?(\d\d?)[-./] ?(\d{4}|\d\d)": ["dmy", "mdy"],
    rf"(\d{{4}}){_GAP}<(\d+)>{_GAP}(\d\d?)": ["ymd"],
    rf"(\d\d?){_GAP}<(\d+)>{_GAP}(\d{{4}}|\d\d)": ["dmy"],
    rf"<(\d+)>{_GAP}(\d\d?)[-./, ]{{1,3}}(\d{{4}}|\d\d)": ["mdy"],
}
_ANY_SHAPE = re.compile(rf"(?<![\w<])(?:{'|'.join(_SHAPES)})(?![\d>])")
FROM = any_word("from, since, on, effective, från, sedan, fr.o.m, tól, től, óta, من, منذ")
UNTIL = any_word("until, till, to, through, thru, ends, expires, t.o.m, ig, حتى, إلى")
_IN_FULL = re.compile(r"\d\d?[-/]\d\d?[-/]\d{4}\b")
_ONLY = "only"  # the order of a date whose shape allows no other


class Dates:
    """Reads the dates of one file, in which 12/31/2030 shows what 03/04/2030 means."""

    def __init__(self, cells: Iterable[str], grid: Grid, questions: Questions) -> None:
        self.grid, self.questions = grid, questions
        found = (_readings(written) for cell in set(cells) for written in _dates_in(cell))
        shown = [set(each) for each in found if each and _ONLY not in each]
        self.orders = set.intersection(*shown) if shown else set()

    def read(self, cell: str) -> date:
        found = _readings(_marked(cell).strip("., "))
        if not found:
            message = _("{cell} is not a date. Write it like 2027-01-31.")
            raise Malformed(message.format(cell=quoted(cell)))
        days = {day for order, day in found.items() if order in self.orders or not self.orders}
        if len(days := days or set(found.values())) == 1:
            return days.pop()
        if self.orders and (order := self._ask(cell)) in found:
            return found[order]
        message = _("{cell} can be read in two ways. Write it like 2027-01-31.")
        raise Malformed(message.format(cell=quoted(cell)))

    def _ask(self, cell: str) -> str:
        names = {"dmy": _("The day"), "mdy": _("The month"), "ymd": _("The year")}
        choices = {order: name for order, name in names.items() if order in self.orders}
        # No country puts the month first with points.
        usual = "dmy" if cell.count(".") > 1 else self._order_elsewhere
        return self.questions.ask("dates", _("What comes first in a date?"), choices, default=usual)

    @cached_property
    def _order_elsewhere(self) -> str:
        """The only order that all the file's dates allow, such as those of birth, if any."""
        found = (_IN_FULL.match(cell) for _number, row in self.grid.rows for cell in row)
        shown = filter(None, map(_readings, {each[0] for each in found if each}))
        orders = {"dmy", "mdy"}.intersection(*shown)
        return orders.pop() if len(orders) == 1 else ""


@lru_cache(maxsize=10_000)
def words_and_dates(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the folded words of a cell such as `Barred until 2030-12-31`, and its dates."""
    if not (written := _dates_in(text)):
        return " ".join(re.findall(r"[^\W_]+", folded(text[:500]))), ()
    rest = UNTIL.sub(" ", FROM.sub(" ", _ANY_SHAPE.sub(" ", _marked(text))))
    return " ".join(re.findall(r"[^\W_]+", rest)), written


def days_in(text: str) -> set[date]:
    """Return every day that a text may name."""
    return {day for written in _dates_in(text) for day in _readings(written).values()}


def _dates_in(text: str) -> tuple[str, ...]:
    return tuple(found[0] for found in _ANY_SHAPE.finditer(_marked(text)))


def time_in(cell: str) -> time | None:
    """Return a cell's time of day. Midnight is how spreadsheets write a date that has none."""
    clock = _TIME.search(_plain(cell))
    hour, minute, half, zone = clock.groups("") if clock else ("0", "00", "", "")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    with suppress(ValueError):
        if hours or int(minute):
            return time.fromisoformat(f"{hours:02}:{minute}{'Z' if zone.isalpha() else zone}")
    return None


def _plain(text: str) -> str:
    """Return the text folded, in Western digits, and with a serial number written as a date."""
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return str(_EXCELS_DAY_ZERO + timedelta(seconds=seconds))
    seen = (c for c in folded(text[:500]) if unicodedata.category(c) != "Cf")
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in seen).split())


@lru_cache(maxsize=10_000)
def _marked(text: str) -> str:
    """Return the text with no time or weekday, and with <12> for December."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th|:e|:a)\b", "", _TIME.sub("", _plain(text)))
    words = re.split(r"([^\W\d_]+)", text.replace("،", ","))
    return " ".join("".join(_names().get(word, word) for word in words).split())


@cache
def _names() -> dict[str, str]:
    ignored, months = ["of", "den", "kl", "at"], {"sept": "<9>"}
    for language, _name in settings.LANGUAGES:
        for width in ("wide", "abbreviated"):
            ignored += get_day_names(width, locale=language).values()
            for number, name in get_month_names(width, locale=language).items():
                months[folded(name).strip(".")] = f"<{number}>"
    return {folded(word).strip("."): "" for word in ignored} | months


@lru_cache(maxsize=10_000)
def _readings(marked: str) -> dict[str, date]:
    """Return the day that a marked date is in each order that gives one."""
    days = {}
    for shape, orders in _SHAPES.items():
        if not (found := re.fullmatch(shape, marked)):
            continue
        for order in orders:
            y, m, d = (found[order.index(part) + 1] for part in "ymd")
            with suppress(ValueError):
                day = date(int(y) + 2000 * (len(y) == 2), int(m), int(d))
                days[order if len(orders) > 1 else _ONLY] = day
    return days
