"""What the kinds of item share while they look for their causes: the time, tables and shifts."""

from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from audit.models import InboxItem, InboxThresholds, Shift
from tables.models import House, Table, TableScope


class Floor:
    """The house at one moment. Each part is read once, when a kind first asks for it."""

    def __init__(self, now: datetime, part: "Part | None" = None) -> None:
        self.now, self.today = now, House.current().gaming_day(now)
        self.part = part or Part()
        self._items: dict[str, dict[str, InboxItem]] = {}

    @cached_property
    def tables(self) -> dict[str, Table]:
        return Table.objects.in_bulk()

    @cached_property
    def open_shifts(self) -> dict[str, Shift]:
        """Each table's open shift. A training table has none."""
        return {shift.table: shift for shift in Shift.objects.filter(closed=None).order_by("id")}

    def shifts_of(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Return those of these shifts or results that are asked about, the newest first."""
        scope, last_day, most = self.part
        return rows.filter(scope.by(), gaming_day__lte=last_day).order_by("-pk")[:most]

    def open_items(self, kind: str) -> dict[str, InboxItem]:
        """Return the items of a kind that are open already, by their keys."""
        if kind not in self._items:
            items = InboxItem.objects.filter(kind=kind, closed=None)
            self._items[kind] = {item.key: item for item in items}
        return self._items[kind]

    def key_in(self, kind: str, shift: int, new: object) -> str:
        """Return the key of a shift's open item, or else a new one, for a cause that can recur."""
        ongoing = (item.key for item in self.open_items(kind).values() if item.shift == shift)
        return next(ongoing, f"{shift}/{new}")

    def venues_of(self, *tables: str) -> list[int]:
        rows = filter(None, map(self.tables.get, tables))
        return sorted({row.venue_id for row in rows if row.venue_id})

    @cached_property
    def _thresholds(self) -> dict[int | None, InboxThresholds]:
        return {row.venue_id: row for row in InboxThresholds.objects.all()}

    def _chosen(self, name: str, venue: int | None, usual: int) -> int:
        rows = filter(None, map(self._thresholds.get, (venue, None)))
        return next((value for row in rows if (value := getattr(row, name)) is not None), usual)

    def loss_threshold(self, table: str) -> int:
        row = self.tables[table]
        return self._chosen("table_loss", row.venue_id, max(3 * row.max_bet, 100 * row.min_bet))

    def win_threshold(self, table: str) -> int:
        row = self.tables[table]
        return self._chosen("patron_win", row.venue_id, max(2 * row.max_bet, 50 * row.min_bet))

    def tray_threshold(self, table: str, opener: int) -> int:
        row = self.tables[table]
        return self._chosen("low_tray", row.venue_id, min(row.seats * row.max_bet, opener // 2))

    def silent_after(self, table: str) -> timedelta:
        return timedelta(minutes=self._chosen("silent_minutes", self.tables[table].venue_id, 10))

    def escalates_after(self, item: InboxItem) -> timedelta:
        venue = item.venues[0] if len(item.venues) == 1 else None
        return timedelta(minutes=self._chosen("escalation_minutes", venue, 5))


class Part(NamedTuple):
    """The shifts that a report asks about. The inbox itself asks about all of them."""

    scope: TableScope = TableScope()
    last_day: date = date.max
    most: int | None = None
