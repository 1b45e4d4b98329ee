"""Laying a chart out, as `chart.svg` draws it.

Places are percentages, so that a page can stretch the drawing to any width and its text keeps
its size.
"""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any, TypeVar

from django.template.loader import render_to_string

from audit.core.documents.charts import Chart, Series, Stop
from audit.core.documents.document import shown
from tables.models import House
from tables.wording.money import amount_of

Item = TypeVar("Item")
WIDTH, HEIGHT = 900, 220  # in a PDF
_TOP, _BOTTOM, _SIDE = 9.0, 88.0, 1.0  # the plot's edges, which leave room for the labels
_MOST_STOPS, _MOST_LABELS = 100, 4  # four dates fit across a phone
_INKS = {"line": "#17503e", "reference": "#b98a1e", "faint": "#6b7773"}
_INKS |= {"bars": _INKS["line"], "dots": _INKS["line"], "band": "#eadcb9"}
_DASHES = {"reference": "7 5", "faint": "2 4"}


class Drawing:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.title = chart, chart.title
        points = [point for series in chart.series for point in series.points]
        xs = [stop.x for stop in chart.stops] + [point[0] for point in points] or [0]
        self.has_bars = any(series.look == "bars" for series in chart.series)
        self.left, self.right = min(xs) - self.has_bars / 2, max(xs) + self.has_bars / 2
        ys = [0, *(y for point in points for y in point[1:])]
        self.unit = 10 ** House.current().decimals if chart.is_money else 1
        self.ticks = _round_steps(min(ys), max(ys), self.unit)

    def x(self, value: float) -> float:
        share = (value - self.left) / ((self.right - self.left) or 1)
        return round(_SIDE + (100 - 2 * _SIDE) * share, 2)

    def y(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 2)

    def svg(self) -> str:
        """Return the picture alone, at a PDF's size."""
        return render_to_string("charts/chart.svg", {"drawing": self, "size": (WIDTH, HEIGHT)})

    def legend(self) -> list[tuple[str, str]]:
        return [(series.name, _INKS[series.look]) for series in self.chart.series]

    def grid(self) -> list[tuple[float, str, bool]]:
        return [(self.y(tick), shown(tick // self.unit), not tick) for tick in self.ticks]

    def labels(self) -> list[tuple[float, str, str]]:
        """Return the texts under the plot, each with its place and its anchor."""
        stops = self.chart.stops
        if self.has_bars:
            return [(self.x(stop.x), stop.label, "middle") for stop in stops]
        found: list[tuple[float, str, str]] = []
        for step in range(_MOST_LABELS if stops else 0):
            wanted = 100 * step / (_MOST_LABELS - 1)
            stop = min(stops, key=lambda stop: abs(self.x(stop.x) - wanted))
            x = self.x(stop.x)
            if not found or x - found[-1][0] > 24:
                found.append((x, stop.label, "start" if x < 10 else "end" if x > 90 else "middle"))
        return found

    def shapes(self) -> list[dict[str, Any]]:
        """Return each series as a path in a box of WIDTH by HEIGHT, the bands first."""
        ordered = sorted(self.chart.series, key=lambda series: series.look != "band")
        return [
            {"look": look, "ink": _INKS[look], "dashes": _DASHES.get(look), "path": self._path(own)}
            for own in ordered
            if (look := own.look) and own.points
        ]

    def _path(self, series: Series) -> str:
        def at(x: float, y: float) -> str:
            return f"{self.x(x) * WIDTH / 100:.1f},{self.y(y) * HEIGHT / 100:.1f}"

        def box(x: float, half: float, low: float, high: float) -> str:
            corners = (-half, low), (-half, high), (half, high), (half, low)
            return f"M{' '.join(at(x + aside, y) for aside, y in corners)}Z"

        points = series.points
        match series.look:
            case "dots":
                return "".join(f"M{at(x, y)}h0.01" for x, y in points)
            case "bars":
                return "".join(box(x, 0.2, 0, y) for x, y in points)
            case "band" if self.has_bars:
                return "".join(box(x, 0.45, low, high) for x, low, high in points)
            case "band":
                edge = [(x, low) for x, low, _ in points] + [(x, up) for x, _, up in points[::-1]]
                return f"M{' '.join(at(x, y) for x, y in edge)}Z"
        return f"M{' '.join(at(x, y) for x, y in points)}h0.01"

    def readouts(self) -> list[dict[str, Any]]:
        """Return what a touch shows at each stop: every series' name, look and value."""
        values = [{point[0]: point[1:] for point in own.points} for own in self.chart.series]

        def read(stop: Stop) -> list[tuple[str, str, str]]:
            return [
                (own.name, own.look, "" if own.look == "dots" else self._text(at.get(stop.x, ())))
                for own, at in zip(self.chart.series, values, strict=True)
            ]

        stops = _thinned(self.chart.stops, _MOST_STOPS)
        first = [stop for stop in stops if stop.x == self.chart.opens_at] or stops[-1:]
        return [
            {"stop": stop, "x": self.x(stop.x), "values": read(stop), "is_shown": stop in first}
            for stop in stops
        ]

    def _text(self, values: Sequence[float]) -> str:
        cells = (amount_of(round(each)) if self.chart.is_money else round(each) for each in values)
        return " \u2013 ".join(map(shown, cells))


def _round_steps(low: float, high: float, unit: int) -> list[int]:
    """Return up to six round values, whole units apart, that span `low` to `high`."""
    least = max((high - low) / 4, unit)
    power = 10 ** floor(log10(least))
    step = next(int(power * each) for each in (1, 2, 5, 10) if power * each >= least)
    first = floor(low / step)
    return [step * each for each in range(first, max(ceil(high / step), first + 1) + 1)]


def _thinned(items: Sequence[Item], most: int) -> Sequence[Item]:
    """Return evenly spaced items, the last among them."""
    return items[:: -ceil(len(items) / most)][::-1] if items else items
