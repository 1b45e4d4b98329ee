"""Loading the count room's file, in the background if it is long."""

from typing import ClassVar

from django.utils.translation import gettext as _

from audit.cage import drops
from audit.core import indexing
from audit.core.jobs.work import Progress, Work
from audit.models import BackgroundJob
from tables.errors import Refusal
from tables.wording.messages import message_of
from tables.wording.money import money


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

    def do(self, job: BackgroundJob, progress: Progress) -> str:
        try:
            late = drops.load(self.digest, self.counted, job.by, job.id.hex, progress)
        except Refusal as refusal:
            raise Refusal(
                refusal.code, "Nothing was loaded. {why}", why=message_of(refusal)
            ) from None
        indexing.keep_up()
        loaded = [drop.cash for drop in self.counted if drop.row not in late]
        done = _("Drops loaded: {count}. In all: {amount}.")
        return " ".join([done.format(count=len(loaded), amount=money(sum(loaded))), *late.values()])
