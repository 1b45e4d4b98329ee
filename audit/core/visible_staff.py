"""The staff whom someone that is limited to some venues may be told of."""

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from audit.models import Duty
from tables.floor.house.descriptions import StaffSaved
from tables.models import HOUSE_STREAM, Event, Role, Staff, Table, TableScope


def staff_at(scope: TableScope) -> QuerySet[Staff]:
    """Return those who have dealt at these tables, or who are limited to their venues."""
    if scope.is_whole_house:
        return Staff.objects.all()
    venues = Table.objects.filter(scope.by("code")).values_list("venue", flat=True)
    dealt = Duty.objects.filter(scope.by()).values("dealer")
    return Staff.objects.filter(Q(pk__in=dealt) | Q(venues__overlap=list(venues)))


class DealerField(forms.TypedChoiceField):
    """A choice of dealer. It is empty until `offer` is told whose tables the reader may see."""

    def offer(self, scope: TableScope) -> None:
        """Offer everyone who has been a dealer there, though they may since have left."""
        events = Event.objects.filter(stream=HOUSE_STREAM, kind=StaffSaved.kind)
        saved = map(StaffSaved.of, events.records())
        ids = {each.id for each in saved if Role.DEALER in each.after.roles}
        dealers = staff_at(scope).filter(pk__in=ids)
        self.choices = [("", gettext_lazy("Any")), *((each.pk, str(each)) for each in dealers)]
