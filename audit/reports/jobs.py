"""Reports that take too long to make while someone waits."""

from datetime import date

from django.utils.translation import gettext as _

from audit.core.documents.download import File, file_of
from audit.core.jobs.work import Progress, Work
from audit.core.period import Period
from audit.models import BackgroundJob, Report
from audit.reports import catalogue, shift
from tables.models import TableScope


class ShiftFile(Work):
    report: int
    format: str

    def title(self) -> str:
        return _("A shift's report")

    def do(self, job: BackgroundJob, progress: Progress) -> File:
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
        first, last, named, scope, where = period
        return cls(name, first, last, named, format, scope.tables, where)

    def title(self) -> str:
        return str(catalogue.TITLES[self.name])

    def do(self, job: BackgroundJob, progress: Progress) -> File:
        period = Period(self.first, self.last, self.named, TableScope(self.tables), self.where)
        return file_of(lambda: catalogue.document(self.name, period, self.format), self.format)
