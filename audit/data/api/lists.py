"""The lists that other systems read."""

from datetime import date, timedelta
from typing import Any, TypedDict

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from rest_framework import serializers

from audit.data.api.paging import ListView, Paging
from audit.models import Dispute, Finding, Result, Round, Shift, Visit
from audit.patrons.events import record_look
from audit.patrons.rating import Rating, Terms
from audit.protection.api import FindingAnswer, finding_answer
from audit.shifts.tray import text
from tables.api.callers import SYSTEM
from tables.api.fields import IdField, WordField
from tables.models import House, Patron, Role, Staff, Table, TableScope, Venue
from tables.wording.money import stored

Asked = dict[str, Any]
_READERS = frozenset({Role.MANAGER, Role.AUDITOR, SYSTEM})
_SANE: list[Any] = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))]


def _id_of(model: type[Venue | Staff], noun: str) -> IdField:
    """A mistyped id is refused, since an empty list would pass for a quiet night."""

    def exists(id: int) -> None:
        if not model.objects.filter(pk=id).exists():
            raise serializers.ValidationError(f"There is no such {noun}.")

    return IdField(required=False, validators=[exists])


class AtVenue(Paging):
    venue = _id_of(Venue, "venue")


class InPeriod(AtVenue):
    table = serializers.CharField(required=False, max_length=12)
    first = serializers.DateField(required=False, validators=_SANE, help_text="A gaming day.")
    last = serializers.DateField(required=False, validators=_SANE)

    def validate_table(self, code: str) -> str:
        if not Table.objects.filter(pk=code.upper()).exists():
            raise serializers.ValidationError("There is no such table.")
        return code.upper()

    def validate(self, asked: Asked) -> Asked:
        if asked.get("first", date.min) > asked.get("last", date.max):
            raise serializers.ValidationError({"last": "It is before the first day."})
        return asked


def _with_status(*statuses: str) -> Any:
    return WordField(statuses, required=False)


def _scope(own: TableScope, asked: Asked) -> TableScope:
    own = own.only([asked["table"]]) if "table" in asked else own
    return own.only(Table.scope_of([asked["venue"]]).tables or ()) if "venue" in asked else own


def _given(asked: Asked, **lookups: str) -> Q:
    """Each filter that was asked for, under its lookup."""
    return Q(**{lookup: asked[name] for name, lookup in lookups.items() if name in asked})


def _days(asked: Asked) -> Q:
    return _given(asked, first="gaming_day__gte", last="gaming_day__lte")


def _moments(asked: Asked, column: str) -> Q:
    house = House.current()
    since = Q(**{f"{column}__gte": house.start_of(asked["first"])}) if "first" in asked else Q()
    if "last" not in asked:
        return since
    return since & Q(**{f"{column}__lt": house.start_of(asked["last"] + timedelta(days=1))})


class TableRowAnswer(TypedDict):
    table: str
    venue: int | None
    venue_name: str | None
    rules: str
    seats: int
    min_bet: str
    max_bet: str
    training: bool


class TablesView(ListView[Table]):
    """The tables"""

    roles = _READERS | {Role.SUPERVISOR, Role.SURVEILLANCE, Role.ADMIN}
    filters, answer, order = AtVenue, TableRowAnswer, {"code": str}

    def rows(self, asked: Asked) -> QuerySet[Table]:
        own = _scope(self.caller.scope, asked).by("code")
        return Table.objects.filter(own).select_related("rules", "venue")

    def written(self, row: Table) -> TableRowAnswer:
        return TableRowAnswer(
            table=row.code,
            venue=row.venue_id,
            venue_name=row.venue.name if row.venue else None,
            rules=row.rules.name,
            seats=row.seats,
            min_bet=stored(row.min_bet),
            max_bet=stored(row.max_bet),
            training=row.training,
        )


class ShiftFilters(InPeriod):
    status = _with_status("open", "closed", "final")


class ShiftRowAnswer(TypedDict):
    shift: int
    table: str
    gaming_day: str
    opened: str
    closed: str | None
    status: str
    rounds: int
    hand_win: str
    drop: str | None
    win: str | None


class ShiftsView(ListView[Shift]):
    """The shifts. A drop that several share is on the last of them"""

    roles, filters, answer = _READERS, ShiftFilters, ShiftRowAnswer

    def rows(self, asked: Asked) -> QuerySet[Shift]:
        result = Result.objects.filter(shift=OuterRef("id"))
        status = Case(
            When(closed=None, then=Value("open")),
            When(Exists(result.filter(is_final=True)), then=Value("final")),
            default=Value("closed"),
        )
        counted = {name: Subquery(result.values(name)) for name in ("drop", "win")}
        rows: QuerySet[Shift] = Shift.objects.annotate(status=status, **counted)
        own = _scope(self.caller.scope, asked).by()
        return rows.filter(own, _days(asked), _given(asked, status="status"))

    def written(self, row: Any) -> ShiftRowAnswer:
        return ShiftRowAnswer(
            shift=row.pk,
            table=row.table,
            gaming_day=row.gaming_day.isoformat(),
            opened=row.opened.isoformat(),
            closed=row.closed.isoformat() if row.closed else None,
            status=row.status,
            rounds=row.rounds,
            hand_win=stored(row.hand_win),
            drop=text(row.drop),
            win=text(row.win),
        )


class RoundFilters(InPeriod):
    shift = IdField(required=False)
    dealer = _id_of(Staff, "dealer")
    status = _with_status("open", "settled", "void")


class RoundRowAnswer(TypedDict):
    round: str
    table: str
    shift: int
    gaming_day: str
    began: str
    status: str
    seats: list[int]
    dealers: list[int]
    hand_win: str


class RoundsView(ListView[Round]):
    """The rounds, shift by shift, without their cards"""

    roles = _READERS | {Role.SUPERVISOR, Role.SURVEILLANCE}
    filters, answer, order = RoundFilters, RoundRowAnswer, {"shift": int, "first_seq": int}

    def rows(self, asked: Asked) -> QuerySet[Round]:
        shifts = Shift.objects.filter(_scope(self.caller.scope, asked).by(), _days(asked))
        dealt = Q(dealers__contains=[asked["dealer"]]) if "dealer" in asked else Q()
        own = _given(asked, shift="shift", status="status") & dealt
        day = Subquery(Shift.objects.filter(pk=OuterRef("shift")).values("gaming_day"))
        rows: QuerySet[Round] = Round.objects.annotate(gaming_day=day)
        return rows.filter(own, shift__in=shifts.values("id"))

    def written(self, row: Any) -> RoundRowAnswer:
        return RoundRowAnswer(
            round=row.pk,
            table=row.table,
            shift=row.shift,
            gaming_day=row.gaming_day.isoformat(),
            began=row.began.isoformat(),
            status=row.status,
            seats=row.seats,
            dealers=row.dealers,
            hand_win=stored(row.hand_win),
        )


class DisputeFilters(InPeriod):
    status = _with_status("open", "settled", "upheld", "rejected")


class DisputeRowAnswer(TypedDict):
    dispute: int
    table: str
    round: str
    seat: int
    claimed: str
    opened: str
    due: str
    status: str
    unpaid: str


class DisputesView(ListView[Dispute]):
    """The disputes"""

    roles, filters, answer = _READERS | {Role.SUPERVISOR}, DisputeFilters, DisputeRowAnswer

    def rows(self, asked: Asked) -> QuerySet[Dispute]:
        own = _scope(self.caller.scope, asked).by_round() & _given(asked, status="status")
        return Dispute.objects.filter(own, _moments(asked, "opened"))

    def written(self, row: Dispute) -> DisputeRowAnswer:
        return DisputeRowAnswer(
            dispute=row.pk,
            table=row.round.rpartition("-")[0],
            round=row.round,
            seat=row.seat,
            claimed=stored(row.amount),
            opened=row.opened.isoformat(),
            due=row.due.isoformat(),
            status=row.status,
            unpaid=stored(row.unpaid),
        )


class VisitFilters(InPeriod):
    patron = serializers.CharField(required=False, max_length=60, help_text="Their card number.")

    def validate_patron(self, card: str) -> list[int]:
        if patron := Patron.with_card(card):
            return patron.ids
        raise serializers.ValidationError("No patron has that card number.")


class VisitAnswer(TypedDict):
    visit: str
    patron: str
    table: str
    gaming_day: str
    opened: str
    closed: str | None
    rounds: int
    wagered: str
    buy_ins: str
    net: str
    theoretical_win: str


class VisitsView(ListView[Visit]):
    """Patrons' visits, by card number"""

    roles = _READERS | {Role.SUPERVISOR, Role.COMPLIANCE}
    filters, answer, order = VisitFilters, VisitAnswer, {"gaming_day": date, "id": str}

    def rows(self, asked: Asked) -> QuerySet[Visit]:
        record_look("visits", self.caller.staff)
        self.terms = Terms()
        own = _scope(self.caller.scope, asked).by() & _given(asked, patron="patron__in")
        return Visit.objects.filter(own, _days(asked)).select_related("patron__merged_into")

    def written(self, row: Visit) -> VisitAnswer:
        return VisitAnswer(
            visit=row.pk,
            patron=row.patron.person.card,
            table=row.table,
            gaming_day=row.gaming_day.isoformat(),
            opened=row.opened.isoformat(),
            closed=row.closed.isoformat() if row.closed else None,
            rounds=row.rounds,
            wagered=stored(row.wagered),
            buy_ins=stored(row.buy_ins),
            net=stored(row.net),
            theoretical_win=str(Rating.of([row], self.terms).theoretical_win),
        )


class FindingFilters(InPeriod):
    status = _with_status("open", "closed")
    kind = WordField(("counting", "hole-card", "short-shoe", "mistakes", "results"), required=False)


class FindingsView(ListView[Finding]):
    """The findings, in the order in which they were raised"""

    roles, filters, answer = _READERS | {Role.SURVEILLANCE}, FindingFilters, FindingAnswer

    def rows(self, asked: Asked) -> QuerySet[Finding]:
        rows = Finding.within(self.caller.scope).defer("exhibit")
        if (tables := _scope(TableScope(), asked).tables) is not None:
            rows = rows.filter(tables__overlap=list(tables))
        if "status" in asked:
            rows = rows.filter(closed__isnull=asked["status"] == "open")
        return rows.filter(_given(asked, kind="kind"), _moments(asked, "raised"))

    def written(self, row: Finding) -> FindingAnswer:
        return finding_answer(row)
