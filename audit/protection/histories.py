"""A shoe that has ended, as the hand histories that `pitbook survey` takes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from audit.models import Shoe, Sitting
from audit.protection.shoes import CONTINUOUS
from audit.rounds.public import as_history
from tables.blackjack.spots import format_address
from tables.floor.cards.dealing import CardDealt
from tables.floor.play.rounds import RoundBegun
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.snapshots import StateCarried, TableSetUp
from tables.models import Event
from tables.records.envelope import Data, Record, decode, to_json
from tables.records.rounds import STEP_KINDS, UNPLAYABLE
from tables.trail import reader

_PAGE = 400


class StillDealt(Exception):
    """The shoe has not ended, or a correction has opened its last round again."""


def of(shoe: Shoe) -> list[Data]:
    """Return a shoe's rounds as hand histories, which name patrons and dealers by id."""
    if shoe.end_seq is None or _has_reopened(shoe.table, shoe.end_seq):
        raise StillDealt
    rounds: dict[str | None, list[Record]] = {}
    rules, uncounted = dict[str | None, Data](), shoe.uncounted
    in_force: Data = {}
    for record in _records(shoe, shoe.end_seq):
        if record.seq < shoe.end_seq and record.kind == RoundBegun.kind:
            rounds[record.subject], rules[record.subject] = [record], in_force
        elif record.kind in STEP_KINDS and record.subject in rounds:
            rounds[record.subject].append(record)
        elif record.kind == StateCarried.kind:
            in_force = (StateCarried.of(record).rule_set or {}).get("rules", {})
        elif record.seq < shoe.end_seq and record.kind == TableSetUp.kind:
            uncounted = CONTINUOUS if TableSetUp.of(record).continuous else uncounted
    if rounds and not [*rounds.values()][-1][-1].status:
        raise StillDealt
    there = Sitting.objects.filter(table=shoe.table, end_seq__gt=shoe.first_seq)
    sittings = list(there.filter(first_seq__lt=shoe.end_seq).select_related("visit__patron"))
    return [
        {
            "table": shoe.table,
            "shoe": str(shoe),
            "cards": shoe.cards,
            "shift": first.shift,
            "dealer": first.by,
            "patrons": _patrons(sittings, first.seq),
            **({"uncounted": uncounted} if uncounted else {}),
            **as_history(first, steps, rules[id]),
        }
        for id, (first, *steps) in rounds.items()
    ]


def as_file(shoes: Iterable[Shoe]) -> Iterator[bytes]:
    for shoe in shoes:
        with suppress(StillDealt, *UNPLAYABLE):
            yield b"".join(chain.from_iterable((to_json(each), b"\n") for each in of(shoe)))


def _has_reopened(table: str, end: int) -> bool:
    """Return whether the table has opened again since the close that ended this shoe."""
    later = Event.objects.filter(stream=table, seq__gte=end)
    is_closed = later.filter(seq=end, kind=ShiftClosed.kind).exists()
    return is_closed and later.filter(kind=ShiftOpened.kind).exists()


def _records(shoe: Shoe, end: int) -> Iterator[Record]:
    """Yield a shoe's events, and any later corrections to its last round."""
    for row in reader.rows(shoe.table, shoe.first_seq, page=_PAGE):
        is_later = int((row.subject or "0").rpartition("-")[2]) > end
        if row.seq >= end and (
            row.kind == ShiftClosed.kind or (is_later and row.kind == CardDealt.kind)
        ):
            return
        yield decode(row.body)


def _patrons(sittings: list[Sitting], seq: int) -> dict[str, int]:
    return {
        format_address(each.seat, each.spot): each.visit.patron.merged_into_id
        or each.visit.patron_id
        for each in sittings
        if each.first_seq <= seq < each.end_seq
    }
