"""The forms on an item's page, and a person's choice of messages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from audit.inbox import routing, steps
from audit.inbox.kinds import kinds_for
from audit.models import InboxItem
from tables.models import Staff
from tables.pages.texts import LongTextField

_WHEN = {
    routing.AT_ONCE: gettext_lazy("At once"),
    routing.DIGEST: gettext_lazy("In the digest"),
    routing.NEVER: gettext_lazy("Never"),
}


class NoteForm(forms.Form):
    note = LongTextField(label=gettext_lazy("Note"), rows=2)


class OwnerForm(forms.Form):
    owner = forms.TypedChoiceField(
        label=gettext_lazy("Owner"), coerce=int, empty_value=None, required=False
    )
    was = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, item: InboxItem, by: Staff) -> None:
        super().__init__(data, initial={"owner": item.owner_id, "was": item.owner_id})
        people = [(each.pk, str(each)) for each in steps.possible_owners(item, by)]
        field: Any = self.fields["owner"]
        field.choices = [("", gettext_lazy("Nobody")), *people]


class ChoicesForm(forms.Form):
    digest_at = forms.TimeField(
        label=gettext_lazy("Send my digest at"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )

    def __init__(self, data: Any, staff: Staff) -> None:
        self.staff, self.choices = staff, routing.choices_of(staff)
        super().__init__(data, initial={"digest_at": self.choices.digest_at})
        self.kinds = sorted(kinds_for(staff), key=lambda k: (not k.is_urgent, str(k.title)))
        for kind in self.kinds:
            self.fields[kind.name] = forms.ChoiceField(
                label=kind.title,
                choices=list(_WHEN.items()),
                initial=routing.choice_of(staff, self.choices, kind),
                widget=forms.RadioSelect,
            )

    def kind_fields(self) -> list[forms.BoundField]:
        return [self[kind.name] for kind in self.kinds]

    def save(self) -> None:
        """Store only what differs from the usual, so that a new role brings its own messages."""
        chosen = self.cleaned_data
        self.choices.digest_at = chosen["digest_at"]
        self.choices.kinds = {
            kind.name: chosen[kind.name]
            for kind in self.kinds
            if chosen[kind.name] != routing.usual_choice(self.staff, kind)
        }
        self.choices.save()
