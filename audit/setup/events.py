"""The record of a change of limits at several tables. Each table's own event follows it."""

from django.utils.translation import gettext as _

from tables.records.payloads import Amount, HousePayload


class LimitsSet(HousePayload):
    kind = "limits"

    tables: list[str]
    min_bet: Amount | None = None  # None leaves each table's as it is
    max_bet: Amount | None = None

    def sentence(self) -> str:
        return _("Limits were set for {tables}").format(tables=", ".join(self.tables))
