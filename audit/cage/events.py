"""The record of a count room's file that was loaded."""

from django.utils.translation import gettext as _

from tables.records.payloads import HousePayload


class DropsImported(HousePayload):
    """Only older houses have these. `FileImported` has taken its place, with the same subject."""

    kind = "drop-import"

    drops: int

    def sentence(self) -> str:
        return _("Drops loaded: {count}.").format(count=self.drops)
