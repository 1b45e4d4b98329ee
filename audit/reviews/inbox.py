"""The item for a shift that has acts to review."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext_lazy

from audit.inbox.public import Floor, Kind
from audit.models import InboxItem, Shift
from tables.floor.review.queue import REVIEWERS, Queue
from tables.wording.labels import FIGURES


class Review(Kind):
    name, title = "review", gettext_lazy("Review")
    roles, action = REVIEWERS, gettext_lazy("Review the acts")
    advice = gettext_lazy("A correction or a ruling waits for someone to accept or query it.")
    is_in_pit = is_in_reports = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        shifts, items = floor.shifts_of(Shift.objects.filter(unreviewed__gt=0)), {}
        for known in floor.open_items(self.name).values():
            items[known.shift, known.facts["count"]] = known
        # Weighing a queue replays rounds, so that is done only when its length has changed.
        queues = Queue.of_each(s.pk for s in shifts if (s.pk, s.unreviewed) not in items)
        for shift in shifts:
            if item := items.get((shift.pk, shift.unreviewed)):
                yield item
            elif acts := queues[shift.pk].unreviewed:
                yield InboxItem(
                    key=str(shift.pk),
                    table=shift.table,
                    shift=shift.pk,
                    amount=sum(act.worth or 0 for act in acts) or None,
                    facts={"count": shift.unreviewed},
                    since=min(act.record.moment for act in acts),
                )

    def sentence(self, item: InboxItem) -> str:
        return f"{FIGURES['unreviewed']}: {item.facts['count']}"

    def url(self, item: InboxItem) -> str:
        return reverse("review", query={"shift": item.shift})
