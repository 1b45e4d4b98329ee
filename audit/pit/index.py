"""Filling the search tables of the open trays and of the dealers' calls."""

from contextlib import suppress

from audit.core.indexing import Index
from audit.models import DealerCall, Shift, Tray
from tables.floor import states
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.shifts.help import HelpCalled, IncidentLogged, WordToThePit
from tables.floor.shifts.working import ShiftClosed
from tables.floor.tray.ledger import BUY_INS, CASH_OUT, Ledger, ledger_kinds
from tables.models import Event
from tables.records.envelope import Record
from tables.records.rounds import PLAY_KINDS, STEP_KINDS, UNPLAYABLE


class TrayIndex(Index):
    models = (Tray,)

    def __init__(self, records: list[Record]) -> None:
        super().__init__(records)
        self._kinds = {*ledger_kinds(), *(STEP_KINDS - PLAY_KINDS)}
        self._tables: set[str] = set()

    def take(self, record: Record) -> None:
        if record.kind in self._kinds:
            self._tables.add(record.stream)

    def finish(self) -> None:
        if not self._tables:
            return
        Tray.objects.filter(table__in=self._tables).delete()
        for shift in Shift.objects.filter(table__in=self._tables, closed=None):
            with suppress(*UNPLAYABLE):  # `verify` names the event
                _tray_of(shift).save(force_insert=True)


def _tray_of(shift: Shift) -> Tray:
    ledger, adjustments = Ledger.of(shift.pk), 0
    if not ledger.closed and Event.objects.filter(shift=shift.pk, kind=RulingMade.kind).exists():
        adjustments = states.current(shift.table).adjustments
    opener = ledger.opener.total if ledger.opener else None
    moved = sum(move.to_tray for move in ledger.moves.values())
    count = ledger.counts[-1] if ledger.game and ledger.counts else None
    if count and opener is not None:
        # Chips that are bought here come back unrecorded, so only slips are added to the count.
        since = (move for move in ledger.moves.values() if move.seq > count.seq)
        slips = sum(move.to_tray for move in since if move.kind in ("fill", "credit"))
        moved = count.total - opener + slips
    elif ledger.game:
        opener = None
    return Tray(
        shift=shift.pk,
        table=shift.table,
        opener=opener,
        moved=moved,
        adjustments=adjustments,
        fills=ledger.total("fill"),
        buy_ins=ledger.total(*BUY_INS) - ledger.total(CASH_OUT),
        estimated_win=ledger.estimated_win(count) if count else None,
        counted=next((r.moment for r in ledger.records if count and r.seq == count.seq), None),
    )


class CallIndex(Index):
    models = (DealerCall,)

    def take(self, record: Record) -> None:
        if record.kind == IncidentLogged.kind:
            logged = IncidentLogged.of(record)
            _save(record, logged, logged.incident)
        elif record.kind == HelpCalled.kind and not HelpCalled.of(record).withdrawn:
            _save(record, HelpCalled.of(record), DealerCall.HELP)
        elif record.kind in (HelpCalled.kind, ShiftClosed.kind):
            DealerCall.objects.filter(table=record.stream, is_waiting=True).update(is_waiting=False)


def _save(record: Record, word: WordToThePit, about: str) -> None:
    DealerCall.objects.create(
        id=f"{record.stream}-{record.seq}",
        table=record.stream,
        shift=record.shift,
        about=about,
        time=record.moment,
        tapped=word.tapped,
        is_waiting=about == DealerCall.HELP,
    )
