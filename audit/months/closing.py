"""Closing a month, after which its figures never change."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, Max, Min, OuterRef, Q
from django.utils.translation import gettext as _

from audit.core import indexing
from audit.core.documents.document import LONG, Cell, shown
from audit.models import ClosedMonth, Report, Result, Shift
from audit.months import books, journal
from audit.months.calendar import Month
from audit.months.events import MonthClosed
from audit.shifts.public import shift_link, shifts_due
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.records.payloads import encoded
from tables.trail import writer


def is_closed(month: Month) -> bool:
    return ClosedMonth.objects.filter(month=month.first).exists()


def first_ended_and_open() -> Month | None:
    last = ClosedMonth.objects.aggregate(last=Max("month"))["last"]
    month = Month.of(last).later(1) if last else passed_over(Month.current())
    return month if month and month < Month.current() else None


def obstacles(month: Month) -> Iterator[list[Cell]]:
    """Yield what stands in the way of closing a month, each as a table, a shift and a reason."""
    closed = ClosedMonth.objects.aggregate(first=Min("month"), last=Max("month"))
    if month >= Month.current():
        yield ["", "", _("The month has not ended.")]
    if closed["first"] and month.first < closed["first"]:
        yield ["", "", _("It is before the first month that was closed, so it stays open.")]
        return
    if closed["last"] and month != (due := Month.of(closed["last"]).later(1)):
        yield ["", "", _("Months are closed in order, and {month} is next.").format(month=due.name)]
    since = min(closed["first"] or month.first, month.first)
    in_boxes = books.results_in(month).values("shift")
    own = Shift.objects.filter(Q(gaming_day__range=(since, month.last)) | Q(pk__in=in_boxes))
    is_final = Result.objects.filter(shift=OuterRef("id"), is_final=True)
    waiting = own.filter(~Exists(is_final) | Q(pk__in=shifts_due().values("id")))
    for shift in waiting.order_by("id")[:LONG]:
        why = (
            _("Its report is not signed off.")
            if shift.has_drop
            else _("The drop has not been counted.")
        )
        yield [shift.table, shift_link(shift.pk), why if shift.closed else _("Still open")]


def passed_over(month: Month) -> Month | None:
    """Return the first of the earlier months that closing this one would leave open for ever."""
    first = Shift.objects.aggregate(first=Min("gaming_day", default=month.first))["first"]
    return Month.of(first) if first < month.first and not ClosedMonth.objects.exists() else None


def close(month: Month, sender: Sender, leave_earlier: bool = False) -> None:
    indexing.catch_up(30)
    with transaction.atomic():
        writer.lock_house()  # which storing a report takes too
        if is_closed(month):
            raise Refusal("month-closed", "That month is closed already.")
        for table, shift, why in obstacles(month):
            message = f"{table}, {_('Shift')} {shown(shift)}: {why}" if table else str(why)
            raise Refusal("cannot-close", "The month cannot be closed. {why}", why=message)
        if (first := passed_over(month)) and not leave_earlier:
            raise Refusal(
                "earlier-months",
                "The months from {month} until this one could then never be closed.",
                month=first.name,
            )
        kept = books.of(month)
        kept.journal = journal.postings(kept)
        last = Report.objects.aggregate(last=Max("pk", default=0))["last"]
        row = ClosedMonth.objects.create(month=month.first, books=encoded(kept), last_report=last)
        book.enter_at_house(MonthClosed(str(month), row.digest), sender, f"month-{month}")
