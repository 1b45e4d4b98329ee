"""The chart of a patron's history."""

from collections.abc import Sequence
from itertools import accumulate

from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart, Series, Stop, along
from audit.core.documents.document import shown
from audit.models import Visit
from audit.patrons.rating import Rating, Terms
from tables.models import House, Patron


def history(patron: Patron, visits: Sequence[Visit], terms: Terms) -> Chart:
    """Return the running net after each visit, beside what the house's edge would make it."""
    visits = [visit for visit in visits if not visit.game]  # a counted table records no net
    unit, stops = 10 ** House.current().decimals, [Stop(0, "")]
    for number, visit in enumerate(visits, 1):
        query = {"patron": patron.card, "day": visit.gaming_day, "table": visit.table}
        stops.append(Stop(number, shown(visit.gaming_day), reverse("rounds", query=query)))
    ratings = [Rating.of([visit], terms) for visit in visits]
    nets = accumulate((int(unit * each.net) for each in ratings), initial=0)
    expected = accumulate((int(-unit * each.theoretical_win) for each in ratings), initial=0)
    series = [
        Series(_("Patron's net"), "line", along(stops, [*nets])),
        Series(_("As the edge would have it"), "reference", along(stops, [*expected])),
    ]
    return Chart(_("Patron's net"), stops[1:], series)
