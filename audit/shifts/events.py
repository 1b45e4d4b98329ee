"""The house's events about a shift's report."""

from django.utils.translation import gettext as _

from tables.records.payloads import HousePayload


class AboutReport(HousePayload):
    """The base of the events about a shift's report. Their subject names the shift."""

    version: int


class ReportStored(AboutReport):
    kind = "report"

    shift: int
    digest: str
    replaces: str | None  # the digest of the version before

    def sentence(self) -> str:
        return _("A shift's report was made")


class Explained(AboutReport):
    kind = "explanation"

    note: str

    def sentence(self) -> str:
        return _("A shift's report was explained")


class SignedOff(AboutReport):
    kind = "sign-off"

    digest: str

    def sentence(self) -> str:
        return _("A shift's report was signed off")
