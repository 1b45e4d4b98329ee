"""Turning closed shifts into stored reports. A report is stored only if its figures are new."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from audit.models import Report, Result, Shift
from audit.reports import signing, tray
from audit.reports.figures import Reckoning
from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.floor.ledger import Ledger
from tables.trail import writer
from tables.trail.records import Data


def latest(shift: int) -> Report | None:
    return Report.objects.filter(shift=shift).order_by("-version").first()


def reconcile(shift: int) -> None:
    """Bring a shift's report up to date, and with it those of any that share its drop."""
    ledger = Ledger.of(shift)
    ledgers = [ledger if each == shift else Ledger.of(each) for each in ledger.covers or [shift]]
    reckonings = [
        Reckoning(each, each.opened, each.closed)
        for each in ledgers
        if each.opened and each.closed and not each.opened.entry["training"]
    ]
    own = [reckoning.figures() for reckoning in reckonings]
    if not own:
        return
    dropped = tray.with_drop(own, ledger.cash)
    if len(own) > 1:
        shared = {"shifts": ledger.covers, "from": min(each["gaming_day"] for each in own)}
        dropped = dict.fromkeys(dropped) | {"shared_drop": dropped | shared}
    with transaction.atomic():
        writer.lock_house()
        # If a fact came while we worked, a slower job must not store over a faster one's report.
        if all(
            len(Ledger.of(each["shift"]).records) == len(r.ledger.records)
            for each, r in zip(own, reckonings, strict=True)
        ):
            for figures, reckoning in zip(own, reckonings, strict=True):
                _store(figures | {"shared_drop": None} | dropped, reckoning.rounds)


def _store(figures: Data, rounds: list[Data]) -> None:
    shift = figures["shift"]
    report = latest(shift)
    if report is None or (report.figures, report.rounds) != (figures, rounds):
        replaces = report and report.digest
        report = Report.objects.create(
            shift=shift,
            version=report.version + 1 if report else 1,
            table=figures["table"],
            gaming_day=figures["gaming_day"],
            figures=figures,
            rounds=rounds,
        )
        entry = {
            "shift": shift,
            "version": report.version,
            "digest": report.digest,
            "replaces": replaces,
        }
        book.enter_at_house(Act("report", entry), Origin(), signing.subject(shift))
    result_of(report).save()


def result_of(report: Report) -> Result:
    figures, shared = report.figures, report.figures["shared_drop"]
    bears_drop = not shared or shared["shifts"][-1] == report.shift
    dropped = (shared if shared and bears_drop else figures) | {
        n: figures[n] for n in ("adjustments", "tray_variance", "opener_variance")
    }
    amounts = ("drop", "win", "adjustments", "opener_variance", *signing.VARIANCES)
    return Result(
        shift=report.shift,
        report=report,
        covered=max([figures["events"]["last"], *figures["events"]["later"]]),
        table=report.table,
        gaming_day=figures["gaming_day"],
        opened=figures["opened"],
        drop_shifts=(len(shared["shifts"]) if shared else 1) if dropped["drop"] else 0,
        drop_from=shared["from"] if shared else figures["gaming_day"],
        mismatches=len(figures["mismatches"]),
        has_drop=bool(shared or figures["drop"]),
        is_final=signing.Standing(report).signed is not None,
        **{name: tray.minor(dropped[name]) for name in amounts},
    )


def due() -> QuerySet[Shift]:
    covered = Result.objects.filter(shift=OuterRef("id"), covered__gte=OuterRef("last_fact"))
    return Shift.objects.filter(~Exists(covered), closed__isnull=False).order_by("id")
