"""What the pit is told about patrons."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import shown
from audit.models import CashCase, Payment, Sitting, Visit
from audit.patrons import cash
from tables.floor import book, states
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.seats import SeatChanged
from tables.models import HOUSE_STREAM, Patron, Policy, TableScope
from tables.trail import reader
from tables.wording.money import money

LINGERS = timedelta(minutes=10)  # so that a dealer who frees the seat does not call the pit off
A_DAY = timedelta(days=1)  # for which the pit is told that an excluded person paid or was paid


class Alert(NamedTuple):
    code: str
    table: str | None  # None is the cage
    patron: str | None
    text: str
    url: str


def current(now: datetime, scope: TableScope) -> list[Alert]:
    """Return the alerts for these tables, the most pressing first."""
    return [
        *_turned_away(now, scope),
        *_paid_while_excluded(now, scope),
        *_over_limits(now, scope),
        *_to_identify(now, scope),
    ]


def for_the_cage(person: Patron, now: datetime) -> dict[str, str]:
    """Return what a cashier has to know of someone at their window, by its code."""
    warnings = {}
    if excluded := person.excluded_as(now):
        message = _("This patron is excluded: {why}. Call the pit, and record any cash that moves.")
        warnings["excluded"] = message.format(why=excluded.get_exclusion_display())
    if cash.today(person).needs_identifying:
        warnings["identify"] = _("Identify this patron: note a name and a document.")
    return warnings


def naming_url(table: str, day: date) -> str:
    return reverse("name-buy-ins", query={"table": table, "day": day.isoformat()})


def _table(payment: Payment) -> str | None:
    return None if payment.stream == HOUSE_STREAM else payment.stream


def _turned_away(now: datetime, scope: TableScope) -> Iterator[Alert]:
    lately = Q(ended=None) | Q(ended__gt=now - LINGERS)
    sittings = Sitting.objects.filter(lately, scope.by(), excluded=True)
    for each in sittings.select_related("visit__patron__merged_into"):
        person, url = each.visit.patron.person, reverse("seats", args=[each.table])
        if excluded := person.excluded_as(now):
            message = _("{card} was turned away at seat {seat}: {why}.")
            values = {"seat": each.seat, "why": excluded.get_exclusion_display()}
            yield Alert(
                "excluded", each.table, person.card, message.format(card=person.card, **values), url
            )


def _paid_while_excluded(now: datetime, scope: TableScope) -> Iterator[Alert]:
    recent = Payment.objects.filter(scope.by("stream"), changed__gt=now - A_DAY, amount__gt=0)
    named = recent.exclude(patron=None).annotate(person=Coalesce("patron__merged_into", "patron"))
    people = named.values_list("person", flat=True).distinct()
    for id, excluded in Patron.exclusions_of(people, now).items():
        person = Patron.objects.get(pk=id)
        since = named.filter(person=id, time__gte=_last_set(excluded)).order_by("-time")
        for each in (payment for payment in since if excluded.is_excluded(payment.time)):
            message = _("{card} is excluded, and {amount} changed hands at {time}.")
            text = message.format(
                card=person.card, amount=money(each.amount), time=shown(each.time)
            )
            yield Alert(
                "excluded-paid", _table(each), person.card, text, reverse("patron", args=[id])
            )


def _last_set(excluded: Patron) -> datetime:
    """Return when the exclusion was put on. What they paid before that was in order."""
    saves = reader.about(HOUSE_STREAM, register.subject(excluded.pk))
    setting = (r.moment for r in reversed(saves) if "exclusion" in r.entry.get("changed", ()))
    return next(setting, excluded.created)


def _over_limits(now: datetime, scope: TableScope) -> Iterator[Alert]:
    rows = "patron", "patron__merged_into"
    has_limits = [
        Q(**{f"{r}__{n}_limit__isnull": False}) for r in rows for n in ("minutes", "loss")
    ]
    visits = Visit.objects.filter(Q(*has_limits, _connector=Q.OR), scope.by(), closed=None)
    for visit in visits.select_related("patron__merged_into"):
        person, minutes = visit.patron.person, int((now - visit.opened).total_seconds() // 60)
        url = reverse("patron", args=[person.pk])
        if person.minutes_limit is not None and minutes >= person.minutes_limit:
            message = _("{card} has reached the limit on a visit's time.").format(card=person.card)
            yield Alert("time-limit", visit.table, person.card, message, url)
        if person.loss_limit is not None and -visit.net >= max(1, person.loss_limit):
            message = _("{card} has reached the limit on a visit's loss.").format(card=person.card)
            yield Alert("loss-limit", visit.table, person.card, message, url)


def _to_identify(now: datetime, scope: TableScope) -> Iterator[Alert]:
    """Yield an alert for each day over the threshold, at the last of these tables that it has."""
    limits, since = Policy.objects.get().thresholds, now - cash.LATELY
    days = cash.changed_since(since, limits.identify, limits)
    # Once payments that name nobody have a case, the guests are gone and the pit can do no more.
    unnamed = CashCase.objects.filter(patron=None, gaming_day__in={day.day for day in days})
    handed_on = set(unnamed.values_list("table", "gaming_day"))
    for day in sorted(days, key=lambda day: (bool(day.person), day.day, day.most), reverse=True):
        own = [each for each in day.payments if scope.has(each.stream)]
        if not (own and day.needs_identifying) or (day.table, day.day) in handed_on:
            continue
        values = {"amount": money(day.most), "time": shown(day.payments[-1].time)}
        if day.person:
            card, url = day.person.card, reverse("admin:tables_patron_change", args=[day.person.pk])
            message = _("Identify {card}: {amount} by {time}.").format(card=card, **values)
            yield Alert("identify", _table(own[-1]), card, message, url)
        else:
            message = _("Say whose it was: {amount} in all, by {time}.").format(**values)
            yield Alert("identify", day.table, None, message, naming_url(day.table, day.day))


def turn_away_the_excluded(now: datetime) -> None:
    """Flag or clear each seat whose patron's exclusion has begun or ended while they sat."""
    there = Sitting.objects.filter(visit__closed=None, end_seq=Sitting.STILL_THERE)
    sittings = list(there.select_related("visit__patron__merged_into"))
    excluded = Patron.exclusions_of({each.visit.patron.person.pk for each in sittings}, now)
    for each in sittings:
        patron = each.visit.patron
        if (is_excluded := patron.person.pk in excluded) == each.excluded:
            continue
        seated = states.current(each.table).seated_at(each.seat, each.spot)
        if seated and seated.patron == patron.pk and seated.excluded != is_excluded:
            book.enter(each.table, SeatChanged(each.seat, patron.pk, each.spot), Sender())
