"""The list of patrons' visits."""

from datetime import date
from functools import cached_property
from typing import Any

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
from tables.models.game import BLACKJACK


class VisitSerializer(serializers.Serializer[Visit]):
    visit = serializers.CharField(source="id")
    patron = serializers.CharField(source="patron.person.card")
    table = serializers.CharField()
    gaming_day = serializers.DateField()
    opened = Moment()
    closed = Moment(allow_null=True)
    rounds = serializers.SerializerMethodField(help_text="Null if nobody has rated it.")
    wagered = serializers.SerializerMethodField()
    buy_ins = Money()
    net = serializers.SerializerMethodField(help_text="Null at a counted table.")
    theoretical_win = serializers.SerializerMethodField()
    game = serializers.SerializerMethodField()
    estimated = serializers.SerializerMethodField(help_text="It was at a counted table.")

    @cached_property
    def _terms(self) -> Terms:
        return Terms()

    def to_representation(self, visit: Visit) -> dict[str, Any]:
        self._rating = Rating.of([visit], self._terms)
        return super().to_representation(visit)

    def get_rounds(self, visit: Visit) -> int | None:
        return None if visit.is_unrated else self._rating.rounds

    def get_wagered(self, visit: Visit) -> str | None:
        return None if visit.is_unrated else str(self._rating.wagered)

    def get_net(self, visit: Visit) -> str | None:
        return None if visit.game else str(self._rating.net)

    def get_theoretical_win(self, visit: Visit) -> str | None:
        return None if visit.is_unrated else str(self._rating.theoretical_win)

    def get_game(self, visit: Visit) -> str:
        return visit.game or BLACKJACK

    def get_estimated(self, visit: Visit) -> bool:
        return bool(visit.game)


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
