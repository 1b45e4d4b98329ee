"""The chart of each kind of finding, from the points of its exhibit."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import sqrt
from typing import Any

from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart, Look, Series, Stop, along
from audit.core.documents.document import shown
from audit.models import Finding
from audit.protection.survey.parts import VARIANCE
from audit.protection.wording import GROUPS
from tables.wording.money import decimal_mark

Points = list[list[Any]]
_SHORT = {"A": "A", "T": "10\u2013K", "high": "10\u2013A", "small": "2\u20136"}
_BAND = 3  # standard deviations
_ROUNDS = "#rounds"  # the part of the finding's page that lists the rounds to watch


def of(finding: Finding) -> Chart:
    points = (finding.exhibit or {}).get("points", [])
    if finding.kind == "short-shoe":
        return _short_shoe(points, finding.pattern.partition("-")[2])
    return _CHARTS.get(finding.pattern, _CHARTS[finding.kind])(points)


def _numbered(points: Points) -> list[Stop]:
    return [Stop(n, shown(n), _ROUNDS) for n in range(len(points) + 1) if points]


def _running(name: str, look: Look, steps: Iterable[float]) -> Series:
    return Series(name, look, list(enumerate(accumulate(steps, initial=0))))


def _counting(points: Points) -> Chart:
    dots = [(100 * advantage, bet) for advantage, bet in points]
    return _bets(_("Bets, against the players' advantage"), dots, 0.5, "{:+z.1f}%")


def _fives(points: Points) -> Chart:
    dots = [(count, bet) for count, bet in points]
    return _bets(_("Bets, against the fives less the aces that had gone"), dots, 1, "{:+z.0f}")


def _sides(points: Points) -> Chart:
    dots = [(100 * advantage, bet) for advantage, bet, _spot in points]
    return _bets(_("Side bets, against the players' advantage on them"), dots, 2, "{:+z.0f}%")


def _bets(title: str, dots: list[tuple[float, float]], step: float, label: str) -> Chart:
    bets = defaultdict(list)
    for x, bet in dots:
        bets[round(x / step) * step].append(bet)
    stops = [Stop(x, label.format(x).replace(".", decimal_mark()), _ROUNDS) for x in sorted(bets)]
    means = [sum(bets[stop.x]) / len(bets[stop.x]) for stop in stops]
    series = [
        Series(_("Bet"), "dots", dots),
        Series(_("Average bet"), "reference", along(stops, means)),
    ]
    return Chart(title, stops, series)


def _hole_card(points: Points) -> Chart:
    series = [
        _running(_("Those that suited the hole card"), "line", (each[0] for each in points)),
        _running(_("As chance would have it"), "reference", (each[1] for each in points)),
    ]
    title = _("Choices against the book, one after another")
    return Chart(title, _numbered(points), series, is_money=False)


def _short_shoe(points: Points, group: str) -> Chart:
    over, variances = defaultdict[str, float](float), defaultdict[str, float](float)
    for name, seen, expected, variance in points:
        over[name] += seen - expected
        variances[name] += variance
    names = (_SHORT.get(name) or str(GROUPS.get(name, name)) for name in over)
    stops = [Stop(x, name, _ROUNDS) for x, name in enumerate(names)]
    series = [
        Series(_("Too many or too few"), "bars", along(stops, [*over.values()])),
        _band(stops, variances.values()),
    ]
    found = list(over).index(group) if group in over else None
    return Chart(_("Cards seen, less cards expected"), stops, series, False, opens_at=found)


def _mistakes(points: Points) -> Chart:
    series = [
        _running(_("This bettor's gain"), "line", (each[0] for each in points)),
        _running(_("Another seat's"), "reference", (each[1] for each in points)),
    ]
    return Chart(_("Corrected rounds, one after another"), _numbered(points), series)


def _results(points: Points) -> Chart:
    stops = _numbered(points)
    series = [
        _running(_("The players' luck"), "line", (luck for luck, _bet in points)),
        _band(stops, accumulate((VARIANCE * bet**2 for _luck, bet in points), initial=0)),
    ]
    return Chart(_("Rounds"), stops, series)


def _band(stops: list[Stop], variances: Iterable[float]) -> Series:
    margins = [_BAND * sqrt(each) for each in variances]
    points = along(stops, [-each for each in margins], margins)
    return Series(_("What chance allows"), "band", points)


_CHARTS: dict[str, Callable[[Points], Chart]] = {
    "counting": _counting,
    "fives": _fives,
    "sides": _sides,
    "hole-card": _hole_card,
    "mistakes": _mistakes,
    "results": _results,
}
