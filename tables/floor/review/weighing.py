"""How much money a round's corrections moved in the end, with any play after the last of them."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tables.blackjack.worth import worth
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.snapshots import StateCarried
from tables.records.envelope import Head, Record, decode
from tables.records.payloads import decoded
from tables.records.rounds import STEP_KINDS, UNPLAYABLE, Opening, RecordedRound
from tables.trail import reader


class Weight(NamedTuple):
    by_seat: dict[str, int]
    is_open: bool = False  # the round is still being played, so this may change


class _StillOpen(Exception):
    """Raised in place of returning an open round's weight, so that it is not cached."""


def of_round(last: Record) -> Weight:
    """Weigh the round whose last correction or ruling this is."""
    if not last.status:
        try:
            with suppress(*UNPLAYABLE):  # the shift's report names the damaged event
                return _played_out(last.stream, last.subject or "", last.seq, last.salt)
        except _StillOpen as still:
            return Weight(still.args[0], is_open=True)
    return Weight(RoundChange.of(last).worth_by_seat())


@lru_cache(maxsize=20_000)
def _played_out(table: str, id: str, changed: int, salt: str) -> Weight:
    """Replay a round to its end and weigh it.

    `salt` is only part of the cache's key: after a failover, another event may have the same seq.
    """
    first = int(id.rpartition("-")[2])
    carry = reader.last_carry(table, first)
    [carried], [begun] = (reader.links(table, seq, seq) for seq in (carry, first))
    rules = StateCarried.of(carried.record).as_state(table, Head()).dealt_by.rules
    recorded = RecordedRound.begin(begun.record, decoded(begun.record.entry, Opening), rules)
    for row in reader.rows(table, first, page=100):
        if row.subject == id and row.kind in STEP_KINDS:
            recorded = recorded.after(decode(row.body))
        if row.seq > changed and not recorded.is_open:
            break
    by_seat = {str(seat): each for seat, each in worth(recorded.drafts, recorded.round).items()}
    if recorded.is_open:
        raise _StillOpen(by_seat)
    return Weight(by_seat)
