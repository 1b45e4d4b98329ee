"""The record of each file that is handed out."""

from django.utils.translation import gettext as _

from tables.records.payloads import HousePayload


class Exported(HousePayload):
    kind = "export"

    what: str
    sha256: str

    def sentence(self) -> str:
        return _("A file was handed out")
