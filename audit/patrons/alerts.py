"""What the pit is told about patrons."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.exports.document import shown
from audit.models import Sitting, Visit
from audit.patrons import cash
from tables.floor import book, states
from tables.floor.kinds import Sender
from tables.floor.patrons.seats import SeatChanged
from tables.models import HOUSE_STREAM, Policy, Reach
from tables.wording.money import money

LINGERS = timedelta(minutes=10)  # so that a dealer who frees the seat does not call the pit off


class Alert(NamedTuple):
    code: str
    table: str | None  # None is the cage
    patron: str | None
    text: str
    url: str


def current(now: datetime, reach: Reach | None = None) -> list[Alert]:
    every = [*_excluded(now), *_over_limits(now), *_to_identify(now)]
    return [each for each in every if not reach or reach.has(each.table or HOUSE_STREAM)]


def _present() -> QuerySet[Sitting]:
    sittings = Sitting.objects.filter(visit__closed=None, end_seq=Sitting.STILL_THERE)
    return sittings.select_related("visit__patron__merged_into")


def _excluded(now: datetime) -> Iterator[Alert]:
    lately = Q(ended=None) | Q(ended__gt=now - LINGERS)
    for each in Sitting.objects.filter(lately, excluded=True).select_related("visit__patron"):
        person, url = each.visit.patron.person, reverse("seats", args=[each.table])
        if person.is_excluded(now):
            said = _("{card} was turned away at seat {seat}: {why}.")
            values = {"seat": each.seat, "why": person.get_exclusion_display()}
            yield Alert(
                "excluded", each.table, person.card, said.format(card=person.card, **values), url
            )


def _over_limits(now: datetime) -> Iterator[Alert]:
    rows = "patron", "patron__merged_into"
    has_limits = [
        Q(**{f"{r}__{n}_limit__isnull": False}) for r in rows for n in ("minutes", "loss")
    ]
    visits = Visit.objects.filter(Q(*has_limits, _connector=Q.OR), closed=None)
    for visit in visits.select_related("patron__merged_into"):
        person, minutes = visit.patron.person, int((now - visit.opened).total_seconds() // 60)
        url = reverse("patron", args=[person.pk])
        if person.minutes_limit is not None and minutes >= person.minutes_limit:
            said = _("{card} has reached the limit on a visit's time.").format(card=person.card)
            yield Alert("time-limit", visit.table, person.card, said, url)
        if person.loss_limit is not None and -visit.net >= max(1, person.loss_limit):
            said = _("{card} has reached the limit on a visit's loss.").format(card=person.card)
            yield Alert("loss-limit", visit.table, person.card, said, url)


def _to_identify(now: datetime) -> Iterator[Alert]:
    limits = Policy.objects.get().thresholds
    for day in reversed(cash.lately_over(limits.identify, now)) if limits.identify else ():
        if not day.needs_identifying(limits):
            continue
        last = day.payments[-1]
        table = None if last.stream == HOUSE_STREAM else last.stream
        values = {"amount": money(day.most), "time": shown(last.time)}
        if day.person:
            said = _("Identify {card}: {amount} in cash by {time}.")
            url = reverse("admin:tables_patron_change", args=[day.person.pk])
            card = day.person.card
            yield Alert("identify", table, card, said.format(card=card, **values), url)
        else:
            said = _("Say whose it was: {amount} in cash by {time}.").format(**values)
            url = reverse("name-buy-ins", query={"payment": [each.pk for each in day.payments]})
            yield Alert("identify", table, None, said, url)


def turn_away_the_excluded(now: datetime) -> None:
    """An exclusion may begin or end while its patron is at a table."""
    has_one = Q(visit__patron__exclusion__gt="") | Q(visit__patron__merged_into__exclusion__gt="")
    for each in _present().filter(has_one | Q(excluded=True)):
        patron = each.visit.patron
        seated = states.current(each.table).seated_at(each.seat, each.spot)
        is_excluded = patron.person.is_excluded(now)
        if seated and seated.patron == patron.pk and seated.excluded != is_excluded:
            book.enter(each.table, SeatChanged(each.seat, patron.pk, each.spot), Sender())
