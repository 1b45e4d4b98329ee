"""A chart as data. `drawing.py` lays it out, for the page and for the PDF alike."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

# A reference is what the line is compared with, and a second one is faint.
Look = Literal["line", "reference", "faint", "bars", "dots", "band"]


class Stop(NamedTuple):
    """A place along the chart whose values a touch shows, and the page that has its details."""

    x: float
    label: str
    url: str = ""


class Series(NamedTuple):
    name: str
    look: Look
    points: Sequence[tuple[float, ...]]  # each is x and y, or for a band x, low and high


class Chart(NamedTuple):
    title: str
    stops: Sequence[Stop]
    series: Sequence[Series]
    is_money: bool = True  # in minor units. Otherwise the values are counts.
    opens_at: float | None = None  # the stop whose values show before any touch, if not the last


# A document holds its charts unmade, since a CSV or an XLSX file has no use for them.
LazyChart = Callable[[], Chart]


def along(stops: Sequence[Stop], *columns: Sequence[float]) -> list[tuple[float, ...]]:
    """Return a series' points, given its values at the first stops."""
    return [(stop.x, *values) for stop, *values in zip(stops, *columns, strict=False)]
