"""The items about shifts: variances, missing counts, acts to review and reports to sign off."""

from collections.abc import Iterator

from django.db.models import Case, Count, F, Min, Q, When
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.inbox.public import Floor, Kind
from audit.models import InboxItem, Result, Shift
from audit.shifts import reconciling
from audit.shifts.signing import VARIANCES
from tables.floor.review.queue import REVIEWERS, Queue
from tables.floor.tray.boxes import joined
from tables.models import House, Policy, Role
from tables.wording.labels import FIGURES, of_shifts
from tables.wording.money import signed

_VARIANCES = (*VARIANCES, "opener_variance", "terminal_variance")
_OF_A_BOX = ("net_variance", "drop_variance")
# A dealt shift has its tray variance once both counts are in, and a counted one its estimated win.
_LACKS_A_COUNT = Q(tray_variance=None) & (Q(game="") | Q(report__figures__estimated_win=None))
# A report's figures are slow to read, so they are read only for the shifts that need them.
_FROM_THE_REPORT = {
    "opener": Case(When(tray_variance=None, then=F("report__figures__opener"))),
    "closer": Case(When(tray_variance=None, then=F("report__figures__closer"))),
    "box": Case(When(~Q(drop_shifts=1) & Q(has_drop=True), "report__figures__shared_drop__shifts")),
}


class Overdue(Kind):
    name, title = "overdue-shift", gettext_lazy("A shift was left open")
    roles = (Role.SUPERVISOR, Role.MANAGER, Role.AUDITOR)
    is_in_pit = is_in_reports = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for table, shift in floor.open_shifts.items():
            if shift.gaming_day < floor.today:
                since = House.current().start_of(floor.today)
                yield InboxItem(key=str(shift.pk), table=table, shift=shift.pk, since=since)

    def sentence(self, item: InboxItem) -> str:
        return _("Still open after its gaming day")


class Unsigned(Kind):
    """A closed shift with something to explain. It stays until the shift is signed off."""

    roles = (Role.MANAGER, Role.AUDITOR)
    action, is_in_reports = gettext_lazy("Open the shift's report"), True

    def trouble(self, differs: Q, uncounted: Q) -> Q:
        raise NotImplementedError

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        limit, differs = Policy.objects.get().variance_threshold, Q(mismatches__gt=0)
        for name in _VARIANCES:
            differs |= Q(**{f"{name}__gt": limit}) | Q(**{f"{name}__lt": -limit})
        uncounted = _LACKS_A_COUNT | Q(has_drop=False, gaming_day__lt=floor.today)
        results = Result.objects.filter(self.trouble(differs, uncounted), is_final=False)
        # After a rebuild a shift has no result until it is reconciled again, so its item is kept.
        due = reconciling.shifts_due().exclude(pk__in=Result.objects.values("shift"))
        if items := floor.open_items(self.name):
            yield from (
                items[str(id)] for id in due.filter(pk__in=items).values_list("pk", flat=True)
            )
        for result in floor.shifts_of(results.annotate(**_FROM_THE_REPORT)):
            over = {n: v for n in _VARIANCES if abs(v := getattr(result, n) or 0) > limit}
            missing = [n for n in ("opener", "closer") if _lacks(result, n)]
            missing += ["drop"] * (not result.has_drop and result.gaming_day < floor.today)
            facts = {"over": over, "missing": missing, "box": result.box}
            yield InboxItem(
                key=str(result.shift),
                table=result.table,
                shift=result.shift,
                amount=next(iter(over.values()), None),
                facts=facts | {"mismatch": bool(result.mismatches)},
                since=result.opened,
            )

    def sentence(self, item: InboxItem) -> str:
        over, box, why = item.facts["over"], item.facts["box"], []
        for name in filter(over.__contains__, _VARIANCES):
            is_shared = box and name in _OF_A_BOX
            words = of_shifts(FIGURES[name], joined(box)) + ":" if is_shared else FIGURES[name]
            why.append(f"{words} {signed(over[name])}")
        why += [f"{FIGURES[name]}: {shown(None)}" for name in item.facts["missing"]]
        return "; ".join(why + [_("The replay found a mismatch")] * item.facts["mismatch"])

    def url(self, item: InboxItem) -> str:
        return reverse("shift", args=[item.shift])


def _lacks(result: Result, count: str) -> bool:
    return result.tray_variance is None and getattr(result, count) is None


class Variance(Unsigned):
    name, title = "variance", gettext_lazy("Variance")
    advice = gettext_lazy(
        "A variance under 0 is money that is missing. The report's counts show when it arose. "
        "Add an explanation there, and an auditor can then sign the shift off."
    )

    def trouble(self, differs: Q, uncounted: Q) -> Q:
        return differs


class MissingCount(Unsigned):
    name, title = "missing-count", gettext_lazy("A count is missing")

    def trouble(self, differs: Q, uncounted: Q) -> Q:
        return uncounted & ~differs


class SignOff(Kind):
    name, title = "sign-off", gettext_lazy("Reports to sign off")
    roles, action = (Role.AUDITOR,), gettext_lazy("Open the day's report")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        waiting = Result.objects.filter(is_final=False, has_drop=True).values_list("gaming_day")
        for day, count, since in waiting.annotate(Count("shift"), Min("opened")):
            yield InboxItem(key=day.isoformat(), facts={"count": count}, since=since)

    def sentence(self, item: InboxItem) -> str:
        day = shown(House.current().gaming_day(item.since))
        return _("Shifts of {day} that are counted and not signed: {count}").format(
            day=day, count=item.facts["count"]
        )

    def url(self, item: InboxItem) -> str:
        return reverse("reports", query={"first": item.key})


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
