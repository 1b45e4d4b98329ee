"""What the cage has paid on disputes, which is in no table's tray."""

from collections.abc import Iterator
from datetime import date

from audit.core.period import Period
from audit.disputes.case import dispute_number
from audit.disputes.events import CAGE, PAYMENT_KINDS, DisputePaid
from audit.models import Dispute
from tables.models import HOUSE_STREAM, Event, House


def paid_from_the_cage(period: Period) -> Iterator[tuple[date, str, int]]:
    """Yield the gaming day, the disputed round's table and the net of each payment."""
    start, end = period.moments
    events = Event.objects.filter(stream=HOUSE_STREAM, kind__in=PAYMENT_KINDS)
    for record in events.filter(time__gte=start, time__lt=end).records():
        if (paid := DisputePaid.of(record)).source == CAGE:
            rounds = Dispute.objects.filter(pk=dispute_number(record.subject)).values_list("round")
            table = next((round.rpartition("-")[0] for [round] in rounds), "")
            if period.scope.has(table):
                yield House.current().gaming_day(record.moment), table, paid.net
