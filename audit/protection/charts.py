"""The chart of each kind of finding, from the points of its exhibit."""

from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from math import sqrt
from typing import Any

from django.utils.translation import gettext as _

from audit.models import Finding
from audit.protection.wording import GROUPS
from audit.reports.chart import FELT, GOLD, as_svg, plain_axes
from audit.survey.parts import VARIANCE
from tables.wording.money import amount_of, decimal_mark

Points = list[list[Any]]
_SHORT = {"A": "A", "T": "10\u2013K", "high": "10\u2013A", "small": "2\u20136"}
_BAND = 3  # standard deviations


def of(finding: Finding) -> str:
    """As SVG."""
    return as_svg(_CHARTS[finding.kind]((finding.exhibit or {}).get("points", [])))


def _in_money(minor: float) -> float:
    return float(amount_of(round(minor)))


def _running(axes: Any, steps: list[float], label: str, *, is_usual: bool = False) -> None:
    style = {"color": GOLD, "linestyle": "--"} if is_usual else {"color": FELT}
    axes.plot([*accumulate(steps, initial=0)], label=label, **style)
    axes.xaxis.get_major_locator().set_params(integer=True)


def _counted(title: str) -> Any:
    axes = plain_axes(title)
    axes.yaxis.set_major_formatter(lambda value, place: f"{value:z.0f}")
    axes.yaxis.get_major_locator().set_params(integer=True)
    return axes


def _counting(points: Points) -> Any:
    axes, bets = plain_axes(_("Bets, against the players' advantage")), defaultdict(list)
    for advantage, bet in points:
        bets[round(200 * advantage) / 2].append(_in_money(bet))
    across, up = [100 * each[0] for each in points], [_in_money(each[1]) for each in points]
    axes.scatter(across, up, s=14, color=FELT, alpha=0.7, lw=0, label=_("Bet"))
    means = [sum(bets[step]) / len(bets[step]) for step in sorted(bets)]
    axes.plot(sorted(bets), means, color=GOLD, label=_("Average bet"))
    axes.xaxis.set_major_formatter(
        lambda value, place: f"{value:+z.1f}%".replace(".", decimal_mark())
    )
    return axes


def _hole_card(points: Points) -> Any:
    axes = _counted(_("Choices against the book, one after another"))
    _running(axes, [each[0] for each in points], _("Those that suited the hole card"))
    _running(axes, [each[1] for each in points], _("As chance would have it"), is_usual=True)
    return axes


def _short_shoe(points: Points) -> Any:
    axes = _counted(_("Cards seen, less cards expected"))
    over, variances = defaultdict[str, float](float), defaultdict[str, float](float)
    for name, seen, expected, variance in points:
        over[name] += seen - expected
        variances[name] += variance
    names, margins = (
        [_SHORT.get(name) or str(GROUPS.get(name, name)) for name in over],
        [_BAND * sqrt(v) for v in variances.values()],
    )
    band = {"bottom": [-each for each in margins], "color": GOLD, "alpha": 0.25}
    axes.bar(names, [2 * each for each in margins], 0.9, **band, label=_("What chance allows"))
    axes.bar(names, [*over.values()], 0.4, color=FELT, label=_("Too many or too few"))
    axes.use_sticky_edges = False
    axes.set_axisbelow(True)
    return axes


def _mistakes(points: Points) -> Any:
    axes = plain_axes(_("Corrected rounds, one after another"))
    _running(axes, [_in_money(each[0]) for each in points], _("This bettor's gain"))
    _running(axes, [_in_money(each[1]) for each in points], _("Another seat's"), is_usual=True)
    return axes


def _results(points: Points) -> Any:
    axes = plain_axes(_("Rounds"))
    variances = accumulate((VARIANCE * bet**2 for _luck, bet in points), initial=0)
    margins = [_in_money(_BAND * sqrt(each)) for each in variances]
    band = {"color": GOLD, "alpha": 0.2, "lw": 0, "label": _("What chance allows")}
    axes.fill_between(range(len(margins)), [-each for each in margins], margins, **band)
    _running(axes, [_in_money(luck) for luck, _bet in points], _("The players' luck"))
    return axes


_CHARTS: dict[str, Callable[[Points], Any]] = {
    "counting": _counting,
    "hole-card": _hole_card,
    "short-shoe": _short_shoe,
    "mistakes": _mistakes,
    "results": _results,
}
