"""The lists of tables, shifts, rounds and disputes that other systems read."""

from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from rest_framework import serializers

from audit.core.lists import (
    IdFilter,
    ListView,
    Moment,
    Money,
    PeriodFilter,
    VenueFilter,
    WordFilter,
)
from audit.models import Dispute, Result, Round, Shift
from tables.api.callers import SYSTEM
from tables.models import Role, Staff, Table, TableScope
from tables.models.game import BLACKJACK

_READERS = frozenset({Role.MANAGER, Role.AUDITOR, SYSTEM})


class TableRow(serializers.Serializer[Table]):
    table = serializers.CharField(source="code")
    venue = serializers.IntegerField(source="venue_id", allow_null=True)
    venue_name = serializers.CharField(source="venue.name", allow_null=True)
    game = serializers.SerializerMethodField()
    rules = serializers.CharField(source="rules.name", allow_null=True)
    seats = serializers.IntegerField()
    min_bet = Money()
    max_bet = Money()
    training = serializers.BooleanField()

    def get_game(self, table: Table) -> str:
        return table.game_id or BLACKJACK


class TableFilter(VenueFilter):
    column = "code"


class TablesView(ListView):
    """The tables"""

    roles = _READERS | {Role.SUPERVISOR, Role.SURVEILLANCE, Role.ADMIN}
    serializer_class, filterset_class, order = TableRow, TableFilter, {"code": str}

    def get_queryset(self) -> QuerySet[Table]:
        return Table.objects.filter(self.caller.scope.by("code")).select_related("rules", "venue")


class ShiftRow(serializers.Serializer[Shift]):
    shift = serializers.IntegerField(source="id")
    table = serializers.CharField()
    gaming_day = serializers.DateField()
    opened = Moment()
    closed = Moment(allow_null=True)
    status = serializers.CharField()
    rounds = serializers.IntegerField()
    hand_win = Money(allow_null=True, help_text="Null at a counted table, which has none.")
    drop = Money(allow_null=True)
    win = Money(allow_null=True)
    game = serializers.SerializerMethodField()

    def get_game(self, shift: Shift) -> str:
        return shift.game or BLACKJACK


class ShiftFilter(PeriodFilter):
    status = WordFilter("open", "closed", "final")


class ShiftsView(ListView):
    """The shifts. A drop that several share is on the last of them"""

    roles, serializer_class, filterset_class = _READERS, ShiftRow, ShiftFilter

    def get_queryset(self) -> QuerySet[Shift]:
        # A result that an amendment has outdated gives no figures, until it is reconciled again.
        result = Result.objects.filter(shift=OuterRef("id"), covered__gte=OuterRef("last_fact"))
        status = Case(
            When(closed=None, then=Value("open")),
            When(Exists(result.filter(is_final=True)), then=Value("final")),
            default=Value("closed"),
        )
        counted = {name: Subquery(result.values(name)) for name in ("drop", "win")}
        rows: QuerySet[Shift] = Shift.objects.annotate(status=status, **counted)
        return rows.filter(self.caller.scope.by())


class RoundRow(serializers.Serializer[Round]):
    round = serializers.CharField(source="id")
    table = serializers.CharField()
    shift = serializers.IntegerField()
    gaming_day = serializers.DateField()
    began = Moment()
    status = serializers.CharField()
    seats = serializers.ListField(child=serializers.IntegerField())
    dealers = serializers.ListField(child=serializers.IntegerField())
    hand_win = Money()


class RoundFilter(PeriodFilter):
    shift = IdFilter()
    dealer = IdFilter(Staff, "dealer", method="dealt_by")
    status = WordFilter("open", "settled", "void")

    def on_days(self, rows: QuerySet[Round], days: Q) -> QuerySet[Round]:
        return rows.filter(shift__in=Shift.objects.filter(days).values("id"))

    def dealt_by(self, rows: QuerySet[Round], name: str, dealer: int) -> QuerySet[Round]:
        return rows.filter(dealers__contains=[dealer])


class RoundsView(ListView):
    """The rounds, shift by shift, without their cards"""

    roles = _READERS | {Role.SUPERVISOR, Role.SURVEILLANCE}
    serializer_class, filterset_class = RoundRow, RoundFilter
    order = {"shift": int, "first_seq": int}

    def get_queryset(self) -> QuerySet[Any]:
        shifts = Shift.objects.filter(self.caller.scope.by())  # which leaves training tables out
        day = Subquery(Shift.objects.filter(pk=OuterRef("shift")).values("gaming_day"))
        return Round.objects.filter(shift__in=shifts.values("id")).annotate(gaming_day=day)


class DisputeRow(serializers.Serializer[Dispute]):
    dispute = serializers.IntegerField(source="id")
    table = serializers.SerializerMethodField()
    round = serializers.CharField()
    seat = serializers.IntegerField()
    claimed = Money(source="amount")
    opened = Moment()
    due = serializers.DateField()
    status = serializers.CharField()
    unpaid = Money()

    def get_table(self, dispute: Dispute) -> str:
        return dispute.round.rpartition("-")[0]


class DisputeFilter(PeriodFilter):
    moment = "opened"

    status = WordFilter("open", "settled", "upheld", "rejected")

    def within(self, rows: QuerySet[Dispute], scope: TableScope) -> QuerySet[Dispute]:
        return rows.filter(scope.by_round())


class DisputesView(ListView):
    """The disputes"""

    roles = _READERS | {Role.SUPERVISOR}
    serializer_class, filterset_class = DisputeRow, DisputeFilter

    def get_queryset(self) -> QuerySet[Dispute]:
        return Dispute.objects.filter(self.caller.scope.by_round())
