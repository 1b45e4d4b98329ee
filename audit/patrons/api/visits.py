"""The list of patrons' visits."""

from datetime import date
from functools import cached_property

import django_filters
from django.db.models import QuerySet
from rest_framework import serializers

from audit.core.lists import ListView, Moment, Money, PeriodFilter
from audit.models import Visit
from audit.patrons.documents import READERS
from audit.patrons.events import record_look
from audit.patrons.rating import Rating, Terms
from tables.api.callers import SYSTEM
from tables.models import Patron
from tables.models.card_numbers import LONGEST_SWIPE


class VisitSerializer(serializers.Serializer[Visit]):
    visit = serializers.CharField(source="id")
    patron = serializers.CharField(source="patron.person.card")
    table = serializers.CharField()
    gaming_day = serializers.DateField()
    opened = Moment()
    closed = Moment(allow_null=True)
    rounds = serializers.IntegerField()
    wagered = Money()
    buy_ins = Money()
    net = Money()
    theoretical_win = serializers.SerializerMethodField()

    @cached_property
    def _terms(self) -> Terms:
        return Terms()

    def get_theoretical_win(self, visit: Visit) -> str:
        return str(Rating.of([visit], self._terms).theoretical_win)


class VisitFilter(PeriodFilter):
    patron = django_filters.CharFilter(
        method="of", max_length=LONGEST_SWIPE, help_text="Their card number."
    )

    def of(self, rows: QuerySet[Visit], name: str, card: str) -> QuerySet[Visit]:
        if patron := Patron.with_card(card):
            return rows.filter(patron__in=patron.ids)
        raise serializers.ValidationError({"patron": ["No patron has that card number."]})


class VisitsView(ListView):
    """Patrons' visits, by card number"""

    roles = frozenset({*READERS, SYSTEM})
    serializer_class, filterset_class = VisitSerializer, VisitFilter
    order = {"gaming_day": date, "id": str}

    def get_queryset(self) -> QuerySet[Visit]:
        record_look("visits", self.caller.staff)
        return Visit.objects.filter(self.caller.scope.by()).select_related("patron__merged_into")
