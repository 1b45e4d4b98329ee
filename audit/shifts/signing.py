"""Explaining a variance, and signing a report off. Both are events; the report never changes."""

from collections.abc import Iterable
from functools import cached_property

from django.db import transaction
from django.utils.translation import gettext as _

from audit.models import Report, Result
from audit.shifts.events import AboutReport, Explained, ReportStored, SignedOff
from audit.shifts.stored import Figures, figures_of
from audit.shifts.tray import as_minor
from tables.errors import Phrase, Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.review.queue import Queue
from tables.floor.tray.ledger import Ledger
from tables.models import HOUSE_STREAM, Note, Policy, Staff
from tables.records.envelope import Record
from tables.trail import reader, writer

VARIANCES = ("net_variance", "tray_variance", "drop_variance")


def shift_subject(shift: int) -> str:
    return f"shift-{shift}"


class Standing:
    """What the house's stream says of one version of a report."""

    def __init__(self, report: Report) -> None:
        self.report = report
        records = reader.about(HOUSE_STREAM, shift_subject(report.shift))
        events = [(record, AboutReport.of(record)) for record in records]
        own = [(record, message) for record, message in events if message.version == report.version]
        self.signed = next(
            (record for record, message in own if isinstance(message, SignedOff)), None
        )
        self.explanations = [  # those of earlier versions too
            record
            for record, message in events
            if isinstance(message, Explained)
            and message.version <= report.version
            and self.had(record)
        ]
        self.is_replaced = any(message.version > report.version for _record, message in events)
        self._digests = {
            message.digest for _record, message in own if isinstance(message, ReportStored)
        }

    def had(self, record: Record) -> bool:
        """Return whether a house event came before the sign-off, or there is no sign-off yet."""
        return self.signed is None or record.seq < self.signed.seq

    @property
    def is_altered(self) -> bool:
        return self.report.digest not in self._digests

    @property
    def status(self) -> str:
        if self.is_altered:
            return "altered"
        return "final" if self.signed else "provisional"

    @property
    def words(self) -> str:
        if self.is_altered:
            return _("Altered since it was made. Do not rely on it.")
        status = _("Final") if self.signed else _("Provisional")
        return (
            _("{status}, and replaced since").format(status=status) if self.is_replaced else status
        )

    @cached_property
    def unreviewed(self) -> int:
        """Return how many acts wait for review now. A review makes no new version of the report."""
        return len(Queue.of(self.report.shift).unreviewed)

    @property
    def is_clean(self) -> bool:
        return not (self.needs_explaining or self.unreviewed)

    @property
    def needs_explaining(self) -> bool:
        figures, threshold = figures_of(self.report), Policy.objects.get().variance_threshold
        variances = {
            "net_variance": figures.dropped.net_variance,
            "drop_variance": figures.dropped.drop_variance,
            "tray_variance": figures.tray_variance,
            "opener_variance": figures.opener_variance or "0",
            "terminal_variance": figures.terminal_variance if figures.has_terminal else "0",
        }
        existing = (as_minor(v) for name, v in variances.items() if name not in figures.lacking)
        is_uncounted = figures.dropped.win is None
        is_off = any(v is None or abs(v) > threshold for v in existing)
        return bool(figures.mismatches) or is_uncounted or is_off

    def _unexplained(self, auditor: Staff) -> Phrase | None:
        versions = {Explained.of(e).version for e in self.explanations if e.by != auditor.pk}
        explained = Report.objects.filter(shift=self.report.shift, version__in=versions)
        now = figures_of(self.report)
        if not versions:
            return Phrase("A variance, missing count or mismatch needs someone else's explanation.")
        if not any(_still_explains(figures_of(then), now) for then in explained.defer("rounds")):
            return Phrase("A variance has moved since it was explained. Explain it again.")
        return None

    def obstacle(self, auditor: Staff) -> Phrase | None:
        figures = figures_of(self.report)
        if self.signed:
            return Phrase("It has been signed off.")
        if self.is_altered:
            return Phrase("Altered since it was made. Do not rely on it.")
        if self.is_replaced or Ledger.of(self.report.shift).records[-1].seq > figures.events.newest:
            return Phrase("A later fact has made a new version.")
        if not figures.dropped.drop:
            return Phrase("The drop has not been counted.")
        if auditor.pk in (*figures.people, *(line.dealer for line in figures.by_dealer)):
            return Phrase("You had a part in this shift, so another auditor has to sign it.")
        if self.unreviewed:
            return Phrase("Some of the shift's acts have not been reviewed.")
        return self._unexplained(auditor) if self.needs_explaining else None


def _still_explains(then: Figures, now: Figures) -> bool:
    """Return whether an earlier version's explanation still covers this version's variances."""
    threshold = Policy.objects.get().variance_threshold
    was, stands = (
        [
            as_minor(v) or 0
            for v in (
                f.tray_variance,
                f.opener_variance,
                f.terminal_variance,
                f.dropped.drop_variance,
            )
        ]
        for f in (then, now)
    )
    return len(now.mismatches) <= len(then.mismatches) and all(
        min(abs(new), abs(new - old)) <= threshold for old, new in zip(was, stands, strict=True)
    )


@transaction.atomic
def explain(report: Report, by: Staff, text: str) -> None:
    writer.lock_house()
    if Standing(report).signed:
        raise Refusal("final", "It has been signed off.")
    explained = Explained(report.version, Note.keep(text))
    book.enter_at_house(explained, Sender(by.pk), shift_subject(report.shift))


@transaction.atomic
def sign_off(report: Report, by: Staff) -> None:
    writer.lock_house()
    if obstacle := Standing(report).obstacle(by):
        raise Refusal("cannot-sign", obstacle.template)
    signed = SignedOff(report.version, report.digest)
    book.enter_at_house(signed, Sender(by.pk), shift_subject(report.shift))
    Result.objects.filter(report=report).update(is_final=True)


def sign_off_clean(reports: Iterable[Report], by: Staff) -> int:
    """Sign those with nothing to explain, and say how many that was."""
    clean = [s.report for s in map(Standing, reports) if s.is_clean and not s.obstacle(by)]
    for report in clean:
        sign_off(report, by)
    return len(clean)
