"""The routes by which a dealer calls for help and logs an incident."""

from rest_framework import serializers

from tables.api.base import Serving
from tables.api.callers import READER, TABLET
from tables.api.fields import MomentField, WordField
from tables.api.posting import TablePostView, documented
from tables.api.requests import TablePost
from tables.floor import book, job_requests
from tables.floor.kinds import TablePayload
from tables.floor.shifts.help import INCIDENTS, HelpCalled, IncidentLogged
from tables.records.envelope import Data


class Word(TablePost):
    tapped = MomentField(required=False, help_text="When it was tapped, if it may have waited.")


class WordView(TablePostView):
    serving = Serving.PAPERWORK

    def accepted(self, outcome: book.Outcome) -> None:
        job_requests.request("audit.inbox")


class HelpCall(Word):
    withdrawn = serializers.BooleanField(default=False, help_text="Help is no longer needed.")


@documented("call_for_help", "Call for help, or withdraw the call")
class HelpView(WordView):
    roles = frozenset({TABLET, READER})
    serializer_class = HelpCall

    def payload(self, data: Data) -> TablePayload:
        return HelpCalled(data["withdrawn"], tapped=data.get("tapped"))


class NewIncident(Word):
    incident = WordField(tuple(INCIDENTS))


@documented("log_incident", "Log an incident")
class IncidentView(WordView):
    serializer_class = NewIncident

    def payload(self, data: Data) -> TablePayload:
        return IncidentLogged(data["incident"], tapped=data.get("tapped"))
