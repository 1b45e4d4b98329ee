"""Explaining a variance, and signing a report off. Both are events; the report never changes."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from audit.models import Report, Result
from audit.reports.tray import minor
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.floor.ledger import Ledger
from tables.models import HOUSE_STREAM, Note, Policy, Staff
from tables.trail import reader, writer

VARIANCES = ("net_variance", "tray_variance", "drop_variance")


def subject(shift: int) -> str:
    return f"shift-{shift}"


class Standing:
    """What the house's stream says of one version of a report."""

    def __init__(self, report: Report) -> None:
        self.report = report
        events = reader.about(HOUSE_STREAM, subject(report.shift))
        own = [event for event in events if event.entry["version"] == report.version]
        self.explanations = [event for event in own if event.kind == "explanation"]
        self.signed = next((event for event in own if event.kind == "sign-off"), None)
        self.is_replaced = any(event.entry["version"] > report.version for event in events)
        self._digests = {event.entry["digest"] for event in own if event.kind == "report"}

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

    @property
    def is_clean(self) -> bool:
        figures, threshold = self.report.figures, Policy.objects.get().variance_threshold
        shared = figures["shared_drop"] or {}
        variances = [minor(shared.get(name) or figures[name]) for name in VARIANCES]
        variances.append(minor(figures["opener_variance"]) or 0)
        return not figures["mismatches"] and all(
            v is not None and abs(v) <= threshold for v in variances
        )

    def obstacle(self, auditor: Staff) -> Phrase | None:
        figures = self.report.figures
        covered = max([figures["events"]["last"], *figures["events"]["later"]])
        if self.signed:
            return Phrase("It has been signed off.")
        if self.is_altered:
            return Phrase("Altered since it was made. Do not rely on it.")
        if self.is_replaced or Ledger.of(self.report.shift).records[-1].seq > covered:
            return Phrase("A later fact has made a new version.")
        if not (figures["drop"] or figures["shared_drop"]):
            return Phrase("The drop has not been counted.")
        if auditor.pk in figures["people"] or auditor.pk in [
            d["dealer"] for d in figures["by_dealer"]
        ]:
            return Phrase("You had a part in this shift, so another auditor has to sign it.")
        if not self.is_clean and all(event.by == auditor.pk for event in self.explanations):
            return Phrase("A variance, missing count or mismatch needs someone else's explanation.")
        return None


@transaction.atomic
def explain(report: Report, by: Staff, text: str) -> None:
    writer.lock_house()
    if Standing(report).signed:
        raise Refusal("final", "It has been signed off.")
    entry = {"version": report.version, "note": Note.keep(text)}
    book.enter_at_house(Act("explanation", entry), Origin(by.pk), subject(report.shift))


@transaction.atomic
def sign_off(report: Report, by: Staff) -> None:
    writer.lock_house()
    if obstacle := Standing(report).obstacle(by):
        raise Refusal("cannot-sign", obstacle.template)
    entry = {"version": report.version, "digest": report.digest}
    book.enter_at_house(Act("sign-off", entry), Origin(by.pk), subject(report.shift))
    Result.objects.filter(report=report).update(is_final=True)


def sign_off_clean(reports: Iterable[Report], by: Staff) -> int:
    """Sign those with nothing to explain, and say how many that was."""
    clean = [s.report for s in map(Standing, reports) if s.is_clean and not s.obstacle(by)]
    for report in clean:
        sign_off(report, by)
    return len(clean)
