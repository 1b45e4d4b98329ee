"""Holding the rows that rounds are found by to the rounds' own events."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from audit.integrity.verifying.lists import fault_of
from audit.integrity.verifying.stretches import Stretch
from audit.models import Cursor, Round
from audit.rounds.public import extend_row, is_about_round, row_for
from tables.floor.cards.dealing import CardDealt
from tables.models import HOUSE_STREAM, House
from tables.records.envelope import Record
from tables.records.rounds import UNPLAYABLE
from tables.trail import prepared

_AT_ONCE = 500  # rounds
_NAMED = 20  # the most wrong rows that are named for one table
_COLUMNS = [field.attname for field in Round._meta.concrete_fields]
_values_of, _PAYOUTS = attrgetter(*_COLUMNS), _COLUMNS.index("payouts")
# Django reads rows as text, which takes three times as long.
_LISTED = f"SELECT r.{', r.'.join(_COLUMNS)} FROM audit_round r WHERE id = ANY(%s::text[])"


class RoundRowCheck:
    """It is fed one table's events in order, and makes again the rows of a stretch's rounds."""

    def __init__(self, table: str, stretch: Stretch) -> None:
        self.table, self.stretch = table, stretch
        self.wants_more = table != HOUSE_STREAM
        # Later events are on their way into the search tables, and are not missed yet.
        cursor = Cursor.objects.filter(stream=table).first()
        self._indexed = cursor.seq if cursor else 0
        self._rows: dict[str, Round] = {}
        self._made = 0
        self._wrong: list[str] = []

    def take(self, record: Record) -> None:
        if record.seq > self._indexed:
            self.wants_more = False
            return
        if not is_about_round(record):
            return
        if record.seq > self.stretch.last and record.subject not in self._rows:
            self.wants_more &= record.kind != CardDealt.kind
            return
        if len(self._rows) > _AT_ONCE and record.kind == CardDealt.kind:
            dealing = self._rows.pop(record.subject or "", None)  # no other can be corrected now
            self._compare()
            self._rows = {dealing.id: dealing} if dealing else {}
        try:
            extend_row(row_for(record, self._rows), record, House.current().decimals)
        except UNPLAYABLE:
            return  # it began in an earlier stretch, or else the fold reports it

    def faults(self) -> Iterator[str]:
        self._compare()
        yield from (fault_of(f"round {id}") for id in self._wrong[:_NAMED])
        listed = Round.objects.filter(table=self.table, first_seq__range=self.stretch.bounds)
        if not self._wrong and listed.count() != self._made:
            yield fault_of(f"a round that {self.table} never dealt")

    def _compare(self) -> None:
        listed = {row[0]: row for row in prepared.run(_LISTED, [list(self._rows)])}
        for id, true in self._rows.items():
            if id in listed and listed[id][_PAYOUTS] is None:  # they are then read from the trail
                true.payouts = None
            if listed.get(id) != _values_of(true):
                self._wrong.append(id)
        self._made += len(self._rows)
        self._rows = {}


def strangers(tables: Iterable[str]) -> Iterator[str]:
    """Yield a fault for each round's row that names a table which the trail does not have."""
    ids = Round.objects.exclude(table__in=tables).order_by().values_list("id", flat=True)
    return (fault_of(f"round {id}") for id in ids[:_NAMED])
