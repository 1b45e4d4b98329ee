"""A closed shift's figures, from its events and nothing else."""

from collections import defaultdict
from collections.abc import Iterator

from audit.reports.tally import Tally
from audit.rounds import stored
from audit.rounds.replay import Replay
from audit.verifying import chain
from tables.blackjack.settlement import KINDS
from tables.models import Event, House
from tables.trail import reader
from tables.trail.records import Data, Head, Record, timestamp


class Reckoning:
    def __init__(self, opened: Event, closed: Event) -> None:
        self.opened, self.closed = opened, closed
        self.total = Tally()
        self.by_kind = {kind: Tally() for kind in KINDS}
        self.by_dealer: dict[int | None, Tally] = defaultdict(Tally)
        self.refusals = 0
        self.mismatches: list[Data] = []

    def figures(self) -> Data:
        table, house = self.opened.stream, House.current()
        for replay in stored.replays(self._records(), stored.rules_at(table, self.opened.seq)):
            self._count(replay)
        decimals = house.decimals
        return {
            "shift": self.opened.shift,
            "table": table,
            "gaming_day": house.gaming_day(self.opened.time).isoformat(),
            "opened": timestamp(self.opened.time),
            "closed": timestamp(self.closed.time),
            "currency": house.currency,
            "events": {
                "first": self.opened.seq,
                "last": self.closed.seq,
                "last_hash": bytes(self.closed.hash).hex(),
            },
            **self.total.as_data(decimals),
            "refusals": self.refusals,
            "by_kind": [{"kind": k, **t.as_data(decimals)} for k, t in self.by_kind.items()],
            "by_dealer": [{"dealer": d, **t.as_data(decimals)} for d, t in self.by_dealer.items()],
            "mismatches": self.mismatches,
        }

    def _records(self) -> Iterator[Record]:
        """The shift's events, with the chain checked on the way."""
        table, first = self.opened.stream, self.opened.seq
        before = next(reader.rows(table, first - 1, first - 1), None)
        head = Head(before.seq, before.hash) if before else Head(first - 2)
        for _, record, fault in chain.walk(reader.rows(table, first, self.closed.seq), head):
            if fault:
                self.mismatches.append({"round": record and record.subject, "cause": str(fault)})
            if record:
                self.refusals += record.kind == "refusal"
                yield record

    def _count(self, replay: Replay) -> None:
        if replay.mismatch:
            self.mismatches.append({"round": replay.first.subject, "cause": replay.mismatch})
        payouts = [p for p in replay.dealt.payouts if p.by_the_rules] if replay.dealt else []
        self.total.add(payouts)
        self.by_dealer[replay.first.by].add(payouts)
        for kind, tally in self.by_kind.items():
            tally.add([payout for payout in payouts if payout.kind == kind])
