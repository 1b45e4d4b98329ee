"""The routes for a patron's notes, watch flag and instruction."""

from typing import TypedDict

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core.house_acts import HouseActView, person_with, posts
from audit.core.people import People
from audit.patrons import events, watching
from tables.api.base import json_response
from tables.api.requests import Post
from tables.api.schema import Shaped, problems
from tables.floor.kinds import Sender
from tables.pages import texts
from tables.records.envelope import Data, Record


class PatronNoteAnswer(TypedDict):
    time: str
    by: int | None
    note: str


class RemarksAnswer(TypedDict):
    watched: bool
    instruction: str
    notes: list[PatronNoteAnswer]


class RemarksView(HouseActView):
    roles = frozenset(watching.WATCHERS)

    def remarks(self) -> Data:
        person = person_with(self.kwargs["card"])
        watch, records = watching.watch_on(person), watching.notes_on(person)
        text = People(records).text
        return {
            "watched": watch.is_watched,
            "instruction": watching.instruction(watch.note),
            "notes": [
                PatronNoteAnswer(time=r.time, by=r.by, note=text(events.PatronNoted.of(r).note))
                for r in records
            ],
        }

    def result(self, record: Record) -> Data:
        return self.remarks()


class NewPatronNote(Post):
    note = serializers.CharField(max_length=texts.LONGEST)


@posts("note_patron", "Add a dated note on a patron", RemarksAnswer)
class NotesView(RemarksView):
    serializer_class = NewPatronNote

    @extend_schema(
        operation_id="get_patron_notes",
        summary="A patron's notes, watch flag and instruction",
        responses={200: Shaped(RemarksAnswer)} | problems(),
    )
    def get(self, request: Request, card: str) -> HttpResponse:
        events.record_look("page", self.caller.staff, person_with(card).pk)
        return json_response(self.remarks())

    def perform(self, data: Data, sender: Sender) -> None:
        watching.add_note(person_with(self.kwargs["card"]), data["note"], sender)


class PatronWatch(Post):
    watched = serializers.BooleanField()
    instruction = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="With one, they are watched."
    )


@posts("watch_patron", "Set a patron's watch flag and the instruction to the pit", RemarksAnswer)
class WatchFlagView(RemarksView):
    serializer_class = PatronWatch

    def perform(self, data: Data, sender: Sender) -> None:
        person = person_with(self.kwargs["card"])
        watching.set_watch(person, data["watched"], data["instruction"], sender)
