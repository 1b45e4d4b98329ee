"""A form that was opened before someone else's save does not undo it.

Each form carries its row as it was when the page was drawn, which is how it can say what changed.
"""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.contrib.postgres.fields import ArrayField
from django.core import signing
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tables.admin.base import RoleAdmin, Row
from tables.trail import writer
from tables.wording.messages import isolated, together
from tables.wording.money import money

# No form shows these, so it carries a digest, and says only that they changed.
_UNSHOWN = ("password", "pin", "codes")
_UNKNOWN = object()


class SetUpAdmin(RoleAdmin[Row]):
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Locked before the row is read, or two saves at one moment would both find it unchanged.
        with transaction.atomic():
            if request.method == "POST":
                writer.lock_house()
            return super().changeform_view(request, *args, **kwargs)


class SetUpForm(forms.ModelForm[Row]):
    @cached_property
    def _stored(self) -> dict[str, Any]:
        """First read before cleaning, which writes the form's answers into the instance."""
        return {} if self.instance._state.adding else _values(self.instance)

    @property
    def opened(self) -> str:
        """For the page to send back."""
        return signing.dumps(self._stored, salt=__name__, compress=True)

    def full_clean(self) -> None:
        was = self._as_opened() if self.is_bound else self._stored
        # A form that does not say how its row was could undo anything, so it takes the row whole.
        changed = [name for name, value in self._stored.items() if was.get(name, _UNKNOWN) != value]
        if changed:
            self._take_stored(changed)
        super().full_clean()
        if changed:
            message = _(
                "Nothing was saved, because someone changed this after you opened it. "
                "The form now has their changes, listed here, and the rest of yours. "
                "Check it, and save again."
            )
            columns = (self.instance._meta.get_field(name) for name in changed if name in was)
            lines = [
                _change(column, was[column.name], self._stored[column.name]) for column in columns
            ]
            self.add_error(None, forms.ValidationError([message, *lines]))

    def _as_opened(self) -> dict[str, Any]:
        with suppress(signing.BadSignature):
            return dict(signing.loads(self.data.get("opened", ""), salt=__name__))
        return {}

    def _take_stored(self, names: list[str]) -> None:
        data = QueryDict(mutable=True)
        data.update(self.data)
        for name in self.fields.keys() & names:
            value = self.fields[name].prepare_value(self[name].initial)
            data.setlist(name, value if isinstance(value, list) else [value])
        self.data = data


def change_in_words(label: object, was: str, now: str) -> str:
    message = _("{what}: from {was} to {now}")
    return message.format(what=capfirst(str(label)), was=isolated(was), now=isolated(now))


def in_words(value: object, choices: Any = None) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return together(in_words(each, choices) for each in value) or "-"
    return "-" if value in (None, "") else str(dict(choices or ()).get(value, value))


def _values(row: models.Model) -> dict[str, Any]:
    values = {}
    for column in row._meta.fields:
        text = json.dumps(column.value_from_object(row), default=str, sort_keys=True)
        if column.name in _UNSHOWN:
            values[column.name] = salted_hmac(__name__, text, algorithm="sha256").hexdigest()
        elif column.editable and column.name != "last_login":
            values[column.name] = json.loads(text)
    return values


def _change(column: Any, was: object, now: object) -> str:
    if column.name in _UNSHOWN:
        return _("{what}: changed").format(what=capfirst(column.verbose_name))
    return change_in_words(column.verbose_name, _shown(column, was), _shown(column, now))


def _shown(column: Any, value: Any) -> str:
    if column.is_relation:
        return in_words(column.related_model.objects.filter(pk=value).first())
    if isinstance(column, models.BigIntegerField) and value is not None:  # only amounts are so big
        return money(value)
    return in_words(
        value, (column.base_field if isinstance(column, ArrayField) else column).choices
    )
