"""Filling the list of disputes again, after a rebuild has emptied it."""

from audit.core.indexing import Index
from audit.disputes.case import DISPUTE_PREFIX, Case, dispute_number
from audit.models import Dispute
from tables.models import HOUSE_STREAM
from tables.records.envelope import Record


class DisputeIndex(Index):
    models = (Dispute,)

    def take(self, record: Record) -> None:
        if record.stream != HOUSE_STREAM or not (record.subject or "").startswith(DISPUTE_PREFIX):
            return
        # Each step writes its own row at once, so a row that is there is up to date.
        number = dispute_number(record.subject)
        if not Dispute.objects.filter(pk=number).exists() and (case := Case.find(number)):
            Dispute.objects.bulk_create([case.as_row()], ignore_conflicts=True)
