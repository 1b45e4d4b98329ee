"""What the pit is told about patrons' exclusions, limits and identities."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import ClassVar, NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.inbox.public import KINDS, Floor, Kind
from audit.models import CashCase, InboxItem, Payment, Sitting, Visit
from audit.patrons import cash
from audit.patrons.watching import WATCHERS
from tables.floor import book, states
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.seats import SeatChanged
from tables.models import HOUSE_STREAM, Patron, Policy, Role, TableScope
from tables.models.patron import Exclusion
from tables.trail import reader
from tables.wording.money import money

LINGERS = timedelta(minutes=10)  # so that a dealer who frees the seat does not call the pit off
A_DAY = timedelta(days=1)  # for which the pit is told that an excluded person paid or was paid


def card_of(item: InboxItem) -> str:
    return item.patron.person.card if item.patron else ""


def _table(payment: Payment) -> str:
    return "" if payment.stream == HOUSE_STREAM else payment.stream


class PatronAlert(Kind):
    roles: ClassVar[tuple[Role, ...]] = (*WATCHERS, Role.AUDITOR)
    told: ClassVar[tuple[Role, ...]] = (Role.SUPERVISOR,)
    action, is_in_pit = gettext_lazy("Open the patron's page"), True

    def url(self, item: InboxItem) -> str:
        return reverse("patron", args=[item.patron_id])


class TurnedAway(PatronAlert):
    name, title = "excluded", gettext_lazy("An excluded patron is at a table")
    action, is_urgent = gettext_lazy("See the seats"), True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        lately = Q(ended=None) | Q(ended__gt=floor.now - LINGERS)
        sittings = Sitting.objects.filter(lately, excluded=True).order_by("began")
        for each in sittings.select_related("visit__patron__merged_into"):
            person = each.visit.patron.person
            if excluded := person.excluded_as(floor.now):
                yield InboxItem(
                    key=f"{each.visit_id}/{each.seat}",
                    table=each.table,
                    patron=person,
                    facts={"seat": each.seat, "why": excluded.exclusion},
                    since=each.began,
                )

    def sentence(self, item: InboxItem) -> str:
        seat, why = item.facts["seat"], Exclusion(item.facts["why"]).label
        message = _("{card} was turned away at seat {seat}: {why}.")
        return message.format(card=card_of(item), seat=seat, why=why)

    def url(self, item: InboxItem) -> str:
        return reverse("seats", args=[item.table])


class PaidWhileExcluded(PatronAlert):
    name, title = "excluded-paid", gettext_lazy("An excluded patron paid or was paid")
    told = (Role.SUPERVISOR, Role.COMPLIANCE)

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        recent = Payment.objects.filter(changed__gt=floor.now - A_DAY, amount__gt=0)
        whose = Coalesce("patron__merged_into", "patron")
        named = recent.exclude(patron=None).annotate(person=whose)
        people = named.values_list("person", flat=True).distinct()
        for id, excluded in Patron.exclusions_of(people, floor.now).items():
            since = named.filter(person=id, time__gte=_last_set(excluded)).order_by("-time")
            for each in (payment for payment in since if excluded.is_excluded(payment.time)):
                yield InboxItem(
                    key=each.pk,
                    table=_table(each),
                    patron_id=id,
                    amount=each.amount,
                    since=each.time,
                )

    def sentence(self, item: InboxItem) -> str:
        message = _("{card} is excluded, and {amount} changed hands at {time}.")
        amount = money(item.amount or 0)
        return message.format(card=card_of(item), amount=amount, time=shown(item.since))


def _last_set(excluded: Patron) -> datetime:
    """Return when the exclusion was put on. What they paid before that was in order."""
    saves = reader.about(HOUSE_STREAM, register.subject(excluded.pk))
    setting = (r.moment for r in reversed(saves) if "exclusion" in r.entry.get("changed", ()))
    return next(setting, excluded.created)


class OverLimit(PatronAlert):
    limit: str  # the patron's column

    def is_over(self, visit: Visit, limit: int, now: datetime) -> bool:
        raise NotImplementedError

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        rows = "patron", "patron__merged_into"
        limited = Q(*(Q(**{f"{r}__{self.limit}__isnull": False}) for r in rows), _connector=Q.OR)
        visits = Visit.objects.filter(limited, closed=None)
        for visit in visits.select_related("patron__merged_into"):
            limit = getattr(person := visit.patron.person, self.limit)
            if limit is not None and self.is_over(visit, limit, floor.now):
                facts = {"game": visit.game} if visit.game else {}
                yield InboxItem(key=visit.pk, table=visit.table, patron=person, facts=facts)


class TimeLimit(OverLimit):
    name, title = "time-limit", gettext_lazy("A patron's time is up")
    limit = "minutes_limit"

    def is_over(self, visit: Visit, limit: int, now: datetime) -> bool:
        return now - visit.opened >= timedelta(minutes=limit)

    def sentence(self, item: InboxItem) -> str:
        return _("{card} has reached the limit on a visit's time.").format(card=card_of(item))


class LossLimit(OverLimit):
    name, title = "loss-limit", gettext_lazy("A patron has reached their loss limit")
    limit = "loss_limit"

    def is_over(self, visit: Visit, limit: int, now: datetime) -> bool:
        # At a counted table nobody knows the loss, but it cannot be more than the buy-ins.
        return (visit.buy_ins if visit.game else -visit.net) >= max(1, limit)

    def sentence(self, item: InboxItem) -> str:
        if item.facts.get("game"):
            message = _("{card} may have reached the limit on a visit's loss.")
            return message.format(card=card_of(item))
        return _("{card} has reached the limit on a visit's loss.").format(card=card_of(item))


class ToIdentify(PatronAlert):
    name, title = "identify", gettext_lazy("Someone has to be identified")
    action = gettext_lazy("Say who it is")
    advice = gettext_lazy("This closes when the register has their name and an identity document.")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each day over the threshold, at its last table in each venue where it was."""
        limits = Policy.objects.get().thresholds
        days = cash.changed_since(floor.now - cash.LATELY, limits.identify, limits)
        # Once payments that name nobody have a case, the guests are gone and the pit is too late.
        unnamed = CashCase.objects.filter(patron=None, gaming_day__in={day.day for day in days})
        handed_on = set(unnamed.values_list("table", "gaming_day"))
        for day in sorted(days, key=lambda d: (bool(d.person), d.day, d.most), reverse=True):
            if not day.needs_identifying or (day.table, day.day) in handed_on:
                continue
            whose = f"{day.day}/{day.person.pk if day.person else day.table}"
            facts = {"whose": whose, "day": str(day.day), "by": day.payments[-1].time.isoformat()}
            last_at = {tuple(floor.venues_of(each.stream)): each for each in day.payments}
            for venues, payment in sorted(last_at.items(), key=lambda pair: pair[1].time):
                yield InboxItem(
                    key="/".join([whose, *map(str, venues)]),
                    table=_table(payment),
                    patron=day.person,
                    amount=day.most,
                    facts=facts,
                    since=payment.time,
                )

    def sentence(self, item: InboxItem) -> str:
        message = (
            _("Identify {card}: {amount} as of {time}.")
            if item.patron_id
            else _("Say whose it was: {amount} in all, as of {time}.")
        )
        time = shown(datetime.fromisoformat(item.facts["by"]))
        return message.format(card=card_of(item), amount=money(item.amount or 0), time=time)

    def url(self, item: InboxItem) -> str:
        if item.patron_id:
            return reverse("admin:tables_patron_change", args=[item.patron_id])
        return naming_url(item.table, date.fromisoformat(item.facts["day"]))


class Alert(NamedTuple):
    code: str
    table: str | None  # None is the cage
    patron: str | None
    text: str
    url: str


def current(now: datetime, scope: TableScope) -> list[Alert]:
    """Return the present causes of those kinds at these tables, the most pressing first."""
    floor, alerts = Floor(now), {}
    for each in (TurnedAway, PaidWhileExcluded, TimeLimit, LossLimit, ToIdentify):
        kind = KINDS[each.name]
        for item in filter(lambda item: scope.has(item.table), kind.present(floor)):
            table, card = item.table or None, card_of(item) or None
            alert = Alert(kind.name, table, card, kind.sentence(item), kind.url(item))
            alerts[kind.name, item.facts.get("whose", item.key)] = alert
    return list(alerts.values())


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
