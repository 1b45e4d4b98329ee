"""A dealer's call for help, and the incidents that they log. Neither is ever refused."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.records.envelope import Data, Record

INCIDENTS = {
    "age-refusal": gettext_lazy("Someone was refused for their age"),
    "intoxication": gettext_lazy("Someone was refused for being intoxicated"),
    "gambling-talk": gettext_lazy("A talk with a guest about their gambling"),
    "disturbance": gettext_lazy("A disturbance"),
    "suspected-cheating": gettext_lazy("Suspected cheating"),
}


class WordToThePit(TablePayload, kw_only=True):
    """An event that may come at any moment, with or without a shift, and changes nothing."""

    # It overtakes the taps that wait in an outage. As its `device_time`, this would be taken for
    # the earliest moment at which those were made.
    tapped: datetime | None = None

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def is_at(self, at: Data, state: TableState) -> bool:
        return True


class HelpCalled(WordToThePit):
    kind = "help"

    withdrawn: bool = False

    def sentence(self) -> str:
        return _("Help is no longer needed") if self.withdrawn else _("The dealer calls for help")


class IncidentLogged(WordToThePit):
    kind = "incident"

    incident: str

    def sentence(self) -> str:
        return str(INCIDENTS.get(self.incident, self.incident))

    def exception(self, record: Record) -> str:
        return "incident"
