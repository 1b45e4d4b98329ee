"""The record of a count room's file that was loaded."""

from django.utils.translation import gettext as _

from tables.records.payloads import HousePayload


class DropsImported(HousePayload):
    """Its subject is a digest of the file's tables and cash, by which a repeat is known."""

    kind = "drop-import"

    drops: int

    def sentence(self) -> str:
        return _("Drops loaded: {count}.").format(count=self.drops)
