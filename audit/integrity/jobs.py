"""Making bundles in the background."""

from datetime import date
from tempfile import TemporaryFile

from django.utils.translation import gettext as _

from audit.core.documents.document import Section
from audit.core.documents.download import File
from audit.core.jobs.work import Progress, Work
from audit.core.period import Period
from audit.disputes.public import Case
from audit.integrity.evidence import bundling
from audit.integrity.inspection import packing
from audit.integrity.instructions import how_to_check
from audit.integrity.seals.notes import BadSeal
from audit.models import BackgroundJob
from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.models import TableScope

_PIECE = 4 * 1024 * 1024


class BundleFile(Work):
    line = "bundles"

    round: str
    dispute: int | None

    def title(self) -> str:
        return _("Evidence bundle")

    def advice(self, job: BackgroundJob) -> Section:
        return how_to_check(job.file_name or "BUNDLE")

    def do(self, job: BackgroundJob, progress: Progress) -> File:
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

    def advice(self, job: BackgroundJob) -> Section:
        return how_to_check(job.file_name or "BUNDLE")

    def do(self, job: BackgroundJob, progress: Progress) -> File:
        period = Period(self.first, self.last, scope=TableScope(self.tables))
        job.pieces.all().delete()  # those of a try that was cut off
        with TemporaryFile() as out:
            try:
                packing.pack(period, out, progress)
            except BadSeal as error:
                raise bundling.unsound(error) from None
            out.seek(0)
            while piece := out.read(_PIECE):
                job.pieces.create(content=piece)
        only = f"-{self.tables[0]}" if self.tables and len(self.tables) == 1 else ""
        return File(b"", f"inspection-{period.file_name}{only}.zip", "application/zip")
