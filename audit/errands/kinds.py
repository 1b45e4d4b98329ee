"""What an errand can be. Any may be cut off and begun again."""

import io
from collections.abc import Callable
from datetime import date
from typing import Any, ClassVar

import msgspec
from django.utils.translation import gettext as _

from audit.cage import drops
from audit.disputes.case import Case
from audit.evidence import bundling
from audit.exports.download import File, file_of
from audit.inspection import packing
from audit.models import Errand, Report
from audit.reports import catalogue, shift
from audit.reports.period import Period
from audit.rounds.stored import StoredRound
from audit.seals.notes import BadSeal
from audit.search import indexing
from tables.blackjack.refusals import Refusal
from tables.models import Reach
from tables.wording.money import money
from tables.wording.speech import said

Progress = Callable[[float], object]


class Work(msgspec.Struct, tag=True):
    line: ClassVar[str] = "files"  # the errands of one line are done one at a time
    leads_to: ClassVar[str | None] = None  # the page that shows its message, if not its own

    def title(self) -> str:
        raise NotImplementedError

    def do(self, errand: Errand, progress: Progress) -> File | str:
        """A file, or what to tell whoever asked. Raises a Refusal if it cannot be done."""
        raise NotImplementedError

    def is_quick(self) -> bool:
        """Whether it is sooner done than handed over."""
        return False


class ShiftFile(Work):
    report: int
    format: str

    def title(self) -> str:
        return _("A shift's report")

    def do(self, errand: Errand, progress: Progress) -> File:
        report = Report.objects.get(pk=self.report)
        return file_of(lambda: shift.document(report, self.format), self.format)


class PeriodFile(Work):
    name: str
    first: date
    last: date
    named: str
    format: str
    tables: tuple[str, ...] | None = None
    where: str = ""

    @classmethod
    def of(cls, name: str, period: Period, format: str) -> "PeriodFile":
        first, last, named, reach, where = period
        return cls(name, first, last, named, format, reach.tables, where)

    def title(self) -> str:
        return str(catalogue.TITLES[self.name])

    def do(self, errand: Errand, progress: Progress) -> File:
        period = Period(self.first, self.last, self.named, Reach(self.tables), self.where)
        return file_of(lambda: catalogue.document(self.name, period, self.format), self.format)


class BundleFile(Work):
    line = "bundles"

    round: str
    dispute: int | None

    def title(self) -> str:
        return _("Evidence bundle")

    def do(self, errand: Errand, progress: Progress) -> File:
        stored = StoredRound.find(self.round)
        if stored is None or stored.is_open:
            raise Refusal("round-open", "An open round cannot be exported.")
        return bundling.once_sealed(stored, Case.find(self.dispute) if self.dispute else None)


class InspectionFile(Work):
    line = "inspections"

    first: date
    last: date
    tables: tuple[str, ...] | None

    def title(self) -> str:
        return _("The inspector's bundle")

    def do(self, errand: Errand, progress: Progress) -> File:
        period = Period(self.first, self.last, reach=Reach(self.tables))
        errand.pieces.all().delete()  # those of a try that was cut off
        try:
            with io.BufferedWriter(_Pieces(errand), _Pieces.SIZE) as out:
                packing.pack(period, out, progress)
        except BadSeal as error:
            raise bundling.unsound(error) from None
        only = f"-{self.tables[0]}" if self.tables and len(self.tables) == 1 else ""
        return File(b"", f"inspection-{period.file_name}{only}.zip", "application/zip")


class _Pieces(io.RawIOBase):
    SIZE = 4 * 1024 * 1024

    def __init__(self, errand: Errand) -> None:
        self.errand = errand

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self.errand.pieces.create(content=bytes(content))
        return len(content)


class DropLoad(Work):
    line = "drops"
    leads_to = "cage"
    QUICK: ClassVar[int] = 100

    digest: str
    counted: list[drops.Drop]

    def title(self) -> str:
        return _("Import the drop")

    def is_quick(self) -> bool:
        return len(self.counted) <= self.QUICK

    def do(self, errand: Errand, progress: Progress) -> str:
        try:
            late = drops.load(self.digest, self.counted, errand.by, errand.id.hex, progress)
        except Refusal as refusal:
            raise Refusal(refusal.code, "Nothing was loaded. {why}", why=said(refusal)) from None
        indexing.keep_up()
        loaded = [drop.cash for drop in self.counted if drop.row not in late]
        done = _("Drops loaded: {count}. In all: {amount}.")
        return " ".join([done.format(count=len(loaded), amount=money(sum(loaded))), *late.values()])


def of(errand: Errand) -> Work:
    work: Work = msgspec.convert(
        errand.work, ShiftFile | PeriodFile | BundleFile | InspectionFile | DropLoad
    )
    return work
