"""The house's events about its seals."""

from django.utils.translation import gettext as _

from tables.records.payloads import HousePayload


class KeyRotated(HousePayload):
    kind = "seal-key"

    key: str

    def sentence(self) -> str:
        return _("The seals have a new key")


class EpochOpened(HousePayload):
    kind = "epoch"

    epoch: int
    time: str
    kept: int  # segments
    last_checkpoint: str
    note: str

    def sentence(self) -> str:
        return _("The seals go on after a break")
