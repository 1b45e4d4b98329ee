"""The part of a patron's page that has their findings, notes, watch flag and instruction."""

from datetime import datetime
from functools import cached_property

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Section
from audit.core.forms import refusals_on
from audit.core.people import People
from audit.patrons import watching
from audit.patrons.events import PatronNoted
from audit.protection.public import findings_on
from tables.floor.kinds import Sender
from tables.models import Patron
from tables.pages.base import staff_of
from tables.pages.texts import LongTextField


class NoteForm(forms.Form):
    note = LongTextField(label=gettext_lazy("Note"), rows=2)


class WatchForm(forms.Form):
    is_watched = forms.BooleanField(
        label=gettext_lazy("Tell the pit when they sit down"), label_suffix="", required=False
    )
    instruction = forms.CharField(
        label=gettext_lazy("Instruction to the pit"),
        required=False,
        max_length=200,
        help_text=gettext_lazy("Such as “flat bet only”. The pit is told while there is one."),
    )
    seen = forms.IntegerField(widget=forms.HiddenInput)


class Remarks:
    def __init__(self, request: HttpRequest, person: Patron) -> None:
        self.reader, self.person, sent = staff_of(request), person, request.POST
        self.may_write = self.reader.holds(*watching.WATCHERS) and not person.is_erased
        self.watch = watching.watch_on(person) if self.may_write else watching.Watch()
        self.instruction = watching.instruction(self.watch.note)
        initial = {"is_watched": self.watch.is_watched, "instruction": self.instruction}
        self.noting = NoteForm(sent if "note" in sent else None)
        self.watching = WatchForm(
            sent if "seen" in sent else None, initial=initial | {"seen": self.watch.seq}
        )

    def were_saved(self) -> bool:
        """Save whichever form was sent. Return False if neither was, or if it has errors."""
        sender = Sender(self.reader.pk)
        if self.may_write and self.noting.is_valid():
            watching.add_note(self.person, self.noting.cleaned_data["note"], sender)
            return True
        if self.may_write and self.watching.is_valid():
            is_watched, words, seen = self.watching.cleaned_data.values()
            with refusals_on(self.watching):
                watching.set_watch(self.person, is_watched, words, sender, seen)
                return True
        return False

    @cached_property
    def findings(self) -> Section:
        return findings_on(self.person, self.reader)

    def notes(self) -> list[tuple[datetime, str, str]]:
        records = watching.notes_on(self.person)
        people = People(records)
        return [(r.moment, people.name(r.by), people.text(PatronNoted.of(r).note)) for r in records]
