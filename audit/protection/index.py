"""Filling game protection's rows from the house's stream."""

from audit.core.indexing import Index
from audit.models import Finding, Shoe, Watch
from audit.protection.events import update_findings
from tables.models import HOUSE_STREAM
from tables.records.envelope import Record


class FindingIndex(Index):
    models = Shoe, Watch, Finding

    def take(self, record: Record) -> None:
        if record.stream == HOUSE_STREAM:
            update_findings(record)
