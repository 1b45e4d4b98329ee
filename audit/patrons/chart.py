"""A patron's history, drawn."""

from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from audit.models import Visit
from audit.patrons.rating import Rating, Terms
from audit.reports.chart import FELT, GOLD, as_svg, plain_axes
from tables.models import Patron, TableScope


def history(patron: Patron, scope: TableScope) -> str:
    """As SVG: the running net after each visit, beside what the house's edge would make it."""
    terms, visits = Terms(), Visit.objects.filter(scope.by(), patron__in=patron.ids)
    ratings = [Rating.of([visit], terms) for visit in visits.order_by("opened")]
    nets = accumulate((float(each.net) for each in ratings), initial=0.0)
    expected = accumulate((-float(each.theoretical_win) for each in ratings), initial=0.0)
    axes: Any = plain_axes(_("Visits"))
    axes.plot(list(nets), label=_("Patron's net"), color=FELT, marker="o", markersize=3)
    axes.plot(list(expected), label=_("As the edge would have it"), color=GOLD, linestyle="--")
    axes.xaxis.get_major_locator().set_params(integer=True)
    return as_svg(axes)
