"""Days as a count room writes them. One that can be read in two ways is never guessed."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.errors import Malformed, quoted
from tables.files.cells import folded
from tables.models import House

DATE = re.compile(r"(\d{1,4})[-./] ?(\d{1,2})[-./] ?(\d{1,4})\.?([ T]0?0:00(:00)?)?")
_TIME = re.compile(
    r"(?:(?<=\d)t|(?<![\d:+]))(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap])?(?(3)\.?m\.?)"
    r" ?(z|utc|[+-]\d\d:?\d\d)?"
)
_SERIAL = re.compile(r"([3-6]\d{4})([.,]\d+)?")  # Excel's count of days, from 1982 to 2091
_EXCELS_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
_GAP = r"[-./, ]{0,3}"
# In `_marked` text, where December has become <12>. Each names the orders that it may be in.
_SHAPES = {
    r"(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)": ["ymd"],
    r"(20\d\d)(\d\d)(\d\d)": ["ymd"],
    r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)": ["dmy"],
    r"(\d\d)-(\d\d)-(\d\d)": ["dmy", "mdy", "ymd"],
    r"(\d\d?)[-/] ?(\d\d?)[-/] ?(\d{4}|\d\d)": ["dmy", "mdy"],
    rf"(\d{{4}}){_GAP}<(\d+)>{_GAP}(\d\d?)": ["ymd"],
    rf"(\d\d?){_GAP}<(\d+)>(?:{_GAP}(\d{{4}}|\d\d))?": ["dmy"],
    rf"<(\d+)>{_GAP}(\d\d?)(?:[-./, ]{{1,3}}(\d{{4}}|\d\d))?": ["mdy"],
}
_ANY_SHAPE = re.compile(rf"(?<![\w<])(?:{'|'.join(_SHAPES)})(?![\d>])")


def day(cell: str) -> date:
    """The date that a cell has, whatever its time."""
    if serial := _from_serial(cell):
        return serial.date()
    days = _readings(_marked(cell).strip("., "))
    if len(days) != 1:
        cause = (
            _("{cell} can be read in two ways. Write it like 2027-01-31.")
            if days
            else _("{cell} is not a date. Write it like 2027-01-31.")
        )
        raise Malformed(cause.format(cell=quoted(cell)))
    return days.pop()


def gaming_days(cell: str) -> set[date]:
    """Its date. A time in the small hours may also mean the gaming day that was still running."""
    written, house = day(cell), House.current()
    serial, clock = _from_serial(cell), _TIME.search(_plain(cell))
    try:
        at = serial.time() if serial else _time(clock) if clock else time()
    except ValueError:
        message = _("{cell} is not a date. Write it like 2027-01-31.")
        raise Malformed(message.format(cell=quoted(cell))) from None
    if (at.hour, at.minute) == (0, 0):  # as a spreadsheet writes a date that has no time
        return {written}
    return {written, house.gaming_day(datetime.combine(written, at, at.tzinfo or house.zone))}


def days_in(text: str) -> set[date]:
    """Every day that a title may name."""
    if serial := _from_serial(text):
        return {serial.date()}
    return {each for found in _ANY_SHAPE.finditer(_marked(text)) for each in _readings(found[0])}


def _from_serial(cell: str) -> datetime | None:
    if not _SERIAL.fullmatch(cell):
        return None
    return _EXCELS_DAY_ZERO + timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))


def _time(clock: re.Match[str]) -> time:
    hour, minute, half, zone = clock.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{minute}{'Z' if zone.isalpha() else zone}")


def _plain(text: str) -> str:
    seen = (c for c in folded(text) if unicodedata.category(c) != "Cf")  # no marks of direction
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in seen).split())


def _marked(text: str) -> str:
    """With no time or weekday, and with <12> for December."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th|:e|:a)\b", "", _TIME.sub("", _plain(text)))
    words = re.split(r"([^\W\d_]+)", text.replace("،", ","))
    return " ".join("".join(_names().get(word, word) for word in words).split())


@cache
def _names() -> dict[str, str]:
    names = {"of": "", "den": "", "kl": "", "at": ""}
    for language, _name in settings.LANGUAGES:
        for name in (
            *get_day_names("wide", locale=language).values(),
            *get_day_names("abbreviated", locale=language).values(),
        ):
            names[folded(name).strip(".")] = ""
    for language, _name in settings.LANGUAGES:
        for number, name in (
            *get_month_names("wide", locale=language).items(),
            *get_month_names("abbreviated", locale=language).items(),
        ):
            names[folded(name).strip(".")] = f"<{number}>"
    return names | {"sept": "<9>"}


def _readings(marked: str) -> set[date]:
    days = set()
    for shape, orders in _SHAPES.items():
        if found := re.fullmatch(shape, marked):
            for order in orders:
                parts = dict(zip(order, found.groups(), strict=True))
                with suppress(ValueError):
                    days.add(_date(parts["y"], int(parts["m"]), int(parts["d"])))
    return days


def _date(year: str | None, month: int, number: int) -> date:
    if year is None:  # as in Excel's 26-Dec. No box is counted for a day that has not come.
        today = timezone.now().astimezone(House.current().zone).date()
        return date(today.year - ((month, number) > (today.month, today.day)), month, number)
    found = date(int(year) + 2000 * (len(year) == 2), month, number)
    if not 1900 < found.year < 3000:
        raise ValueError(year)
    return found
