"""The record of each file that is handed out or loaded."""

from django.utils.translation import gettext as _

from tables.models.tokens import ImportKind
from tables.records.payloads import HousePayload


class Exported(HousePayload):
    kind = "export"

    what: str
    sha256: str

    def sentence(self) -> str:
        return _("A file was handed out")


class FileImported(HousePayload):
    kind = "import"

    what: str  # patrons, staff, drops or codes
    added: int
    changed: int

    def sentence(self) -> str:
        message = _("{what}: {added} added, and {changed} changed.")
        what = dict(ImportKind.choices).get(self.what, self.what)
        return message.format(what=what, added=self.added, changed=self.changed)
