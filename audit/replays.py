"""Playing stored rounds again, and holding the result against what was paid at the time."""

from collections.abc import Iterable, Iterator

from tables.blackjack.rules import Rules
from tables.floor.dealt import STEP_KINDS, Dealt
from tables.floor.fold import UNPLAYABLE
from tables.floor.setup import PostedRules
from tables.trail import reader
from tables.trail.records import Record, decode


class Replay:
    """One round, fed its events in order."""

    def __init__(self, first: Record, posted: PostedRules | None) -> None:
        self.first = first
        self.posted = posted
        self.dealt: Dealt | None = None
        self.mismatch: str | None = None
        self._stuck = False
        if posted is None or posted.digest != first.entry.get("rules"):
            self._give_up(first, "names a rule set that was not in force")
        else:
            self._begin(posted.rules)

    def take(self, record: Record) -> None:
        if record.kind not in STEP_KINDS or self._stuck or self.dealt is None:
            return
        before = self.dealt
        try:
            self.dealt = before.after(record)
        except UNPLAYABLE:
            self._give_up(record, "cannot be played by the rules")
            return
        given = self.dealt.paid_since(before), before.paid_since(self.dealt)
        if given != (record.paid or [], record.taken_back or []):
            self._differ(record, "records payouts that the rules do not give")
        elif self.dealt.status != (record.status or "open"):
            self._differ(record, "records another state of the round than the rules give")

    def _begin(self, rules: Rules) -> None:
        try:
            self.dealt = Dealt.begin(self.first, rules)
        except UNPLAYABLE:
            self._give_up(self.first, "cannot begin a round")

    def _give_up(self, record: Record, cause: str) -> None:
        self._stuck = True
        self._differ(record, cause)

    def _differ(self, record: Record, cause: str) -> None:
        self.mismatch = self.mismatch or f"Event {record.seq} {cause}."


def replays(records: Iterable[Record], posted: PostedRules | None = None) -> Iterator[Replay]:
    """The rounds among consecutive events of a table, each once its last event has passed."""
    current = None
    for record in records:
        if record.kind == "carry":
            posted = _rules_of(record)
        elif record.kind == "round":
            if current:
                yield current
            current = Replay(record, posted)
        elif current and record.subject == current.first.subject:
            current.take(record)
    if current:
        yield current


def rules_at(table: str, seq: int) -> PostedRules | None:
    """The rules of the last carry. One precedes every shoe's first round, so they are in force."""
    carry = reader.last_carry(table, seq)
    try:
        return _rules_of(decode(next(reader.rows(table, carry, carry)).body))
    except (*UNPLAYABLE, StopIteration):
        return None


def _rules_of(carry: Record) -> PostedRules | None:
    try:
        return PostedRules.parse(carry.entry["rule_set"], carry.entry["setup"]["decimals"])
    except UNPLAYABLE:
        return None
