"""What other capabilities may use of this one, besides its events."""

from decimal import Decimal

from django.db.models import Q
from django.utils.translation import gettext as _

from audit.core.documents.document import LONG, Cell, Rate, Remark, Section
from audit.core.period import Period
from audit.models import PayoutTest
from tables.models import Staff, Table


def tests_section(dealer: Staff, period: Period) -> Section:
    """List a dealer's timed tests. A training table with no venue serves every venue."""
    start, end = period.moments
    shared = Q(table__in=Table.objects.filter(venue=None).values("code"))
    tests = PayoutTest.objects.filter(dealer=dealer.pk, began__gte=start, began__lt=end)
    if not period.scope.is_whole_house:
        tests = tests.filter(period.scope.by() | shared)
    columns = _("Time"), _("Rules"), _("Questions"), _("Accuracy"), _("Seconds for each")
    rows = [[t.began, t.rules, t.asked, *_result(t)] for t in tests.order_by("-began")[:LONG]]
    note = _("A dealer takes a timed test under More, on a training table's tablet.")
    return Section(_("Tests of payouts"), columns, rows, note=note)


def _result(test: PayoutTest) -> list[Cell]:
    if test.right is None or test.seconds is None:
        return [Remark(_("not finished")), ""]
    accuracy, speed = Decimal(100 * test.right) / test.asked, Decimal(test.seconds / test.asked)
    return [Rate(round(accuracy, 1), percent=True), Rate(round(speed, 1))]
