"""Turning closed shifts into stored reports.

A report gets a new version only if something that it states is no longer so. A signed one gets
one only from a later fact, so that neither a rebuild nor a new release takes a sign-off away.
"""

import logging

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from audit.models import Report, Result, Shift
from audit.shifts import signing, totals, tray
from audit.shifts.events import ReportStored
from audit.shifts.figures import ShiftFigures
from audit.shifts.stored import figures_of
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.ledger import Ledger
from tables.records.envelope import Data
from tables.records.payloads import agrees_with
from tables.trail import writer

logger = logging.getLogger(__name__)


def latest(shift: int) -> Report | None:
    return Report.objects.filter(shift=shift).order_by("-version").first()


def reconcile(shift: int) -> None:
    """Bring a shift's report up to date, and with it those of any that share its drop."""
    ledger = Ledger.of(shift)
    ledgers = [ledger if each == shift else Ledger.of(each) for each in ledger.covers or [shift]]
    worked = list(filter(None, map(ShiftFigures.of, ledgers)))
    own = [each.figures() for each in worked]
    if not own:
        return
    dropped = tray.with_drop(own, ledger.cash)
    if len(own) > 1:
        shared = {"shifts": ledger.covers, "from": min(each["gaming_day"] for each in own)}
        if any(each.game for each in ledgers):  # then nobody knows the whole box's hand win
            shared["not_applicable"] = ["net_variance"]
        dropped = dict.fromkeys(dropped) | {"shared_drop": dropped | shared}
    with transaction.atomic():
        writer.lock_house()
        # If a fact came while we worked, a slower job must not store over a faster one's report.
        if any(len(Ledger.of(each.shift).records) != len(each.ledger.records) for each in worked):
            return
        has_news = any(map(_has_news, worked))
        for figures, each in zip(own, worked, strict=True):
            _store(figures | {"shared_drop": None} | dropped, each.rounds, has_news)
    for each in worked:
        totals.store_timed(each)


def shifts_to_time() -> QuerySet[Shift]:
    """Return the reconciled shifts whose hours and stints are missing or old, the newest first."""
    return Shift.objects.filter(_IS_COVERED, is_timed=False).order_by("-id")


def time_again(shift: int) -> None:
    if worked := ShiftFigures.of(Ledger.of(shift)):
        totals.store_timed(worked)


def _has_news(worked: ShiftFigures) -> bool:
    """Return whether the shift has an event that its last report has not seen."""
    report = latest(worked.shift)
    if report is None or signing.Standing(report).is_altered:
        return True
    return worked.ledger.records[-1].seq > figures_of(report).events.newest


def _store(figures: Data, rounds: list[Data], has_news: bool) -> None:
    report = latest(figures["shift"])
    if report is None or not _stands(report, figures, rounds, has_news):
        replaces = report.digest if report else None
        report = Report.objects.create(
            shift=figures["shift"],
            version=report.version + 1 if report else 1,
            table=figures["table"],
            gaming_day=figures["gaming_day"],
            figures=figures,
            rounds=rounds,
        )
        stored = ReportStored(report.version, report.shift, report.digest, replaces)
        book.enter_at_house(stored, Sender(), signing.shift_subject(report.shift))
    result_of(report).save()
    totals.store_stated(report)


def _stands(report: Report, figures: Data, rounds: list[Data], has_news: bool) -> bool:
    standing = signing.Standing(report)
    if standing.is_altered:
        return False
    if agrees_with([figures, rounds], [tray.as_stated(report.figures), report.rounds]):
        return True
    if standing.signed and not has_news:
        differing = [n for n, v in report.figures.items() if not agrees_with(figures.get(n), v)]
        logger.warning(
            "The report of %s is signed and stays as it is, but its events now give other "
            "figures for: %s. Run `pitbook verify --replay`.",
            report,
            ", ".join(differing or ["rounds"]),
        )
        return True
    return False


def result_of(report: Report) -> Result:
    figures = figures_of(report)
    shared = figures.shared_drop
    bears_drop = shared is not None and shared.shifts[-1] == report.shift
    dropped = figures.dropped if bears_drop else figures
    return Result(
        shift=report.shift,
        report=report,
        covered=figures.events.newest,
        table=report.table,
        gaming_day=figures.gaming_day,
        opened=figures.opened,
        game=figures.game or "",
        not_applicable=figures.lacking,
        drop_shifts=(len(shared.shifts) if shared else 1) if dropped.drop else 0,
        drop_from=shared.first_day if shared else figures.gaming_day,
        drop=tray.as_minor(dropped.drop),
        win=tray.as_minor(dropped.win),
        hand_win=tray.as_minor(figures.hand_win),
        theoretical_win=tray.as_minor(figures.theoretical_win),
        adjustments=tray.as_minor(figures.adjustments) or 0,
        opener_variance=tray.as_minor(figures.opener_variance),
        tray_variance=tray.as_minor(figures.tray_variance),
        drop_variance=tray.as_minor(dropped.drop_variance),
        net_variance=tray.as_minor(dropped.net_variance),
        terminal_variance=tray.as_minor(figures.terminal_variance),
        cashed=tray.less(tray.as_minor(dropped.gross_drop), tray.as_minor(dropped.drop)) or 0,
        mismatches=len(figures.mismatches),
        has_drop=bool(figures.dropped.drop),
        is_final=signing.Standing(report).signed is not None,
    )


_IS_COVERED = Exists(
    Result.objects.filter(shift=OuterRef("id"), covered__gte=OuterRef("last_fact"))
)


def shifts_due() -> QuerySet[Shift]:
    return Shift.objects.filter(~_IS_COVERED, maybe_due=True, closed__isnull=False).order_by("id")


def tick_off() -> None:
    """Take the shifts whose reports are up to date out of the sweep's sight."""
    Shift.objects.filter(_IS_COVERED, maybe_due=True).update(maybe_due=False)


def look_again() -> None:
    """Mark a closed shift as due again if its result has been deleted."""
    Shift.objects.filter(~_IS_COVERED, maybe_due=False, closed__isnull=False).update(maybe_due=True)
