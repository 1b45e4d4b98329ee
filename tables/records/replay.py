"""Playing a round's events again, and holding the result against what was paid at the time.

It needs no database, so that a bundle can be checked anywhere.
"""

from tables.records.envelope import Record
from tables.records.payloads import agrees_with, decoded
from tables.records.rounds import STEP_KINDS, UNPLAYABLE, Opening, RecordedRound, StoredPayout
from tables.records.rule_sets import PostedRules


class Replay:
    """One round, fed its events in order."""

    def __init__(self, first: Record, posted: PostedRules | None) -> None:
        self.first = first
        self.posted = posted
        self.dealt: RecordedRound | None = None
        self.mismatch: str | None = None
        self._stuck = False
        try:
            if posted and posted.digest == (opening := decoded(first.entry, Opening)).rules:
                self.dealt = RecordedRound.begin(first, opening, posted.rules)
            else:
                self._differ(first, "names a rule set that was not in force")
        except UNPLAYABLE:
            self._differ(first, "cannot begin a round")

    def take(self, record: Record) -> None:
        if record.kind not in STEP_KINDS or self._stuck or self.dealt is None:
            return
        before, paid, gone = self.dealt, record.paid or [], record.taken_back or []
        try:
            self.dealt = after = before.after(record)
            if paid or gone:
                StoredPayout.listed(paid + gone)  # a line may not leave its net out
        except UNPLAYABLE:
            self._stuck = True
            self._differ(record, "cannot be played by the rules")
            return
        is_paying = paid or gone or after.payouts != before.payouts
        if is_paying and not agrees_with(
            [after.paid_since(before), before.paid_since(after)], [paid, gone]
        ):
            self._differ(record, "records payouts that the rules do not give")
        elif (after.status, after.step) != (record.status or "open", record.step):
            self._differ(record, "records another state of the round than the rules give")

    def _differ(self, record: Record, cause: str) -> None:
        self.mismatch = self.mismatch or f"Event {record.seq} {cause}."
