"""A closed shift's figures, from its events and nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from operator import itemgetter

from audit.rounds.public import Replayer, rules_at
from audit.shifts import exceptions, tray, venues
from audit.shifts.dealers import Dealers
from audit.shifts.side_bets import SideBetSums
from audit.shifts.tally import Tally
from audit.shifts.theoretical import TheoreticalWin
from audit.shifts.timing import Timing, hour_of
from tables.blackjack.money import format_amount
from tables.blackjack.settlement import EXTRA_KINDS, KINDS, Payout
from tables.blackjack.spots import is_side
from tables.floor.kinds import TablePayload
from tables.floor.shifts.working import ShiftClosed
from tables.floor.tray.amendments import FigureAmended
from tables.floor.tray.counts import TrayCounted
from tables.floor.tray.ledger import Ledger
from tables.models import House
from tables.records.envelope import Data, Head, Record
from tables.records.replay import Replay
from tables.records.rounds import UNPLAYABLE
from tables.trail import chain, reader


class ShiftFigures:
    """Replays a shift, and works out the figures that `stored.Figures` describes."""

    def __init__(self, ledger: Ledger, opened: Record, closed: Record) -> None:
        self.ledger, self.opened, self.closed = ledger, opened, closed
        self.shift, self.house = opened.shift or 0, House.current()
        self.total, self.theoretical = Tally(), TheoreticalWin()
        self.by_kind = {kind: Tally() for kind in (*KINDS, *EXTRA_KINDS)}
        self.by_side_bet: dict[str, Tally] = defaultdict(Tally)
        self.by_hour: dict[datetime, Tally] = defaultdict(Tally)
        self.dealers, self.timing = Dealers(opened), Timing(opened, closed)
        self.adjustments: dict[str, int] = defaultdict(int)
        self.played: dict[int, int] = {}  # what the rounds had brought the tray, at each count
        self.rounds: list[Data] = []
        self.exceptions: list[Data] = []
        self.mismatches: list[Data] = []
        self.last_hash = ""
        self._began: dict[str | None, int] = {}  # a round that was reopened ends after the next
        self._play()

    @classmethod
    def of(cls, ledger: Ledger) -> "ShiftFigures | None":
        """Return None for a shift that is still open, or is a training table's."""
        if not (ledger.opened and ledger.closed) or ledger.training:
            return None
        return cls(ledger, ledger.opened, ledger.closed)

    def _play(self) -> None:
        replayer = Replayer(rules_at(self.opened.stream, self.opened.seq))
        for record in self._checked(self.opened.seq, self.closed.seq):
            own = replayer.of(record)
            before = own.dealt if own else None
            if finished := replayer.take(record):
                self._count(finished)
            now = own.dealt if own else None
            if record.shift != self.shift:  # a late fact about an earlier shift
                continue
            try:
                payload = TablePayload.of(record)
                self.dealers.take(record, payload, before, now)
                if payload.exception(record):
                    self.exceptions += exceptions.of(record)
                self.timing.take(record)
            except UNPLAYABLE as error:
                cause = str(chain.Fault(record.stream, record.seq, str(error).rstrip(".")))
                self.mismatches.append({"round": record.subject, "cause": cause})
            if record.kind in (TrayCounted.kind, ShiftClosed.kind):
                latest = [each.dealt for each in replayer.unfinished() if each.dealt]
                uncounted = sum(each.hand_win + each.adjustments for each in latest)
                counted = self.total.hand_win + sum(self.adjustments.values())
                self.played[record.seq] = counted + uncounted
        for replay in replayer.unfinished():
            self._count(replay)
        began = [datetime.fromisoformat(line["time"]) for line in self.rounds]
        with suppress(*UNPLAYABLE):  # `verify` names the set-up that cannot be read
            self.exceptions += venues.outside(self.opened, self.closed, began)
        self.rounds.sort(key=lambda line: self._began[line["id"]])
        for late in (record for record in self.ledger.records if record.seq > self.closed.seq):
            self.exceptions += exceptions.of(late)
            list(self._checked(late.seq, late.seq))

    def _checked(self, first: int, last: int) -> Iterator[Record]:
        """Yield some of the table's events, and note any break in their chain as a mismatch."""
        table = self.opened.stream
        before = next(reader.rows(table, first - 1, first - 1), None)
        head = Head(before.seq, before.hash) if before else Head(first - 2)
        for row, record, fault in chain.walk(reader.rows(table, first, last), head):
            self.last_hash = row.hash.hex()
            if fault:
                self.mismatches.append({"round": row.subject, "cause": str(fault)})
            if record:
                yield record

    def _count(self, replay: Replay) -> None:
        first, dealt, own = replay.first, replay.dealt, Tally()
        self._began[first.subject] = first.seq
        if replay.mismatch:
            self.mismatches.append({"round": first.subject, "cause": replay.mismatch})
        if dealt:
            exceptions.weigh(self.exceptions, dealt)
            own.add_round(dealt)
            self._count_payouts(dealt.payouts)
        if dealt and dealt.status == "settled":
            self.timing.add(first, dealt, self.theoretical.add(dealt.round))
        hour = hour_of(first.moment, self.house.zone)
        for tally in self.total, self.by_hour[hour], self.dealers.of(first.by).tally:
            tally.merge(own)
        facts = {"id": first.subject, "time": first.when, "dealer": first.by}
        self.rounds.append(
            facts | {"status": dealt and dealt.status} | own.as_data(self.house.decimals)
        )

    def _count_payouts(self, lines: Iterable[Payout]) -> None:
        kinds, spots = defaultdict(list), defaultdict(list)
        for line in lines:
            if line.by_the_rules:
                kinds[line.kind].append(line)
                if is_side(line.spot):
                    spots[line.spot].append(line)
            elif line.net:
                self.adjustments[line.kind] -= line.net
        for tallies, groups in (self.by_kind, kinds), (self.by_side_bet, spots):
            for name, payouts in groups.items():
                tallies[name].add(payouts)

    def _recounts(self, counts: list[tray.Checked]) -> list[Data]:
        records, found = {record.seq: record for record in self.ledger.records}, []
        for old, new in pairwise(counts):
            follows = records[old.seq].kind == TrayCounted.kind and self.dealers.is_idle(old.seq)
            if follows and old.variance != new.variance:
                recount = FigureAmended(
                    "count", was=tray.as_text(old.total), total=tray.as_text(new.total)
                )
                as_if = records[new.seq]._replace(kind=recount.kind, entry=recount.as_stored())
                found += exceptions.of(as_if)
        return found

    def side_bets(self) -> list[SideBetSums]:
        spots = self.by_side_bet.keys() | self.theoretical.side_bets()
        return [
            SideBetSums(spot, own.wagered, own.hand_win, self.theoretical.total(spot))
            for spot in sorted(spots)
            for own in [self.by_side_bet[spot]]
        ]

    def figures(self) -> Data:
        """Return all the figures but those that wait for the drop, which other shifts may share."""
        ledger, decimals = self.ledger, self.house.decimals
        adjustments = self.adjustments | {"dispute": -ledger.total("dispute")}
        counts = tray.counts(ledger, self.played)
        late = [record.seq for record in ledger.records if record.seq > self.closed.seq]
        closing = tray.closing_figures(ledger, self.total.hand_win, sum(adjustments.values()))
        people = {p for r in ledger.records for p in (r.by, r.approver)}
        if ledger.game:  # its report has no line for each dealer
            people |= self.dealers.parts.keys()
        return {
            "shift": self.shift,
            "table": self.opened.stream,
            "gaming_day": self.house.gaming_day(self.opened.moment).isoformat(),
            "opened": self.opened.when,
            "closed": self.closed.when,
            "currency": self.house.currency,
            "events": {
                "first": self.opened.seq,
                "last": self.closed.seq,
                "later": late,
                "hash": self.last_hash,
            },
            **self.total.as_data(decimals),
            "adjustments_by_kind": {
                k: format_amount(v, decimals) for k, v in adjustments.items() if v
            },
            "counts": [count.as_data() for count in counts],
            "slips": tray.slips(ledger),
            "theoretical_win": format_amount(self.theoretical.total(), decimals),
            "gaps": ledger.gaps,
            "refusals": sum(each["type"] == "refusal" for each in self.exceptions),
            "by_kind": [
                {"kind": k, **t.as_data(decimals)}
                for k, t in self.by_kind.items()
                if t.rounds or k in KINDS
            ],
            "by_side_bet": [each.as_data(decimals) for each in self.side_bets()],
            "by_dealer": self.dealers.as_data(counts, decimals),
            "by_hour": [
                {"hour": h.isoformat(), **t.as_data(decimals)} for h, t in self.by_hour.items()
            ],
            "exceptions": sorted(self.exceptions + self._recounts(counts), key=itemgetter("seq")),
            "mismatches": self.mismatches,
            "people": sorted(filter(None, people)),
            **closing,
        }
