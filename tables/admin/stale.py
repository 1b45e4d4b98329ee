"""The bases of the set-up's admins and forms, which never let a stale form undo a newer save.

Each form carries its row as it was when the page was drawn, so it can say what has changed since.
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
from tables.models.currencies import is_amount
from tables.pages.fields import AmountField, DayField
from tables.trail import writer
from tables.wording.changes import change_in_words, in_words
from tables.wording.money import money

# No form shows these, so it carries a digest, and says only that they changed.
_UNSHOWN = ("password", "pin", "codes")
_UNKNOWN = object()


class SetUpAdmin(RoleAdmin[Row]):
    """The admin of a row that the trail describes. It shows amounts in the house's currency."""

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if is_amount(db_field):
            return AmountField.standing_for(db_field)
        if type(db_field) is models.DateField:
            return DayField.standing_for(db_field)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row, shown = context["original"], context["adminform"].readonly_fields
        if row:
            context["subtitle"] = self.name_of(row)
        if row and not self.has_change_permission(request, row):  # Django would show minor units
            for name in (each.name for each in row._meta.fields if is_amount(each)):
                if name in shown and (amount := getattr(row, name)) is not None:
                    setattr(row, name, money(amount))
        return super().render_change_form(request, context, *args, **kwargs)

    def name_of(self, row: Row) -> str:
        """Return what the heading of a row's form calls it."""
        return str(row)

    def columns_except(self, *placed: str) -> list[str]:
        """Return the editable columns but these, so that a new setting is on the form unasked."""
        columns = (each for each in self.opts.fields if each.editable and not each.primary_key)
        return [column.name for column in columns if column.name not in placed]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Locked before the row is read, or two saves at one moment would both find it unchanged.
        with transaction.atomic():
            if request.method == "POST":
                writer.lock_house()
            return super().changeform_view(request, *args, **kwargs)


class SetUpForm(forms.ModelForm[Row]):
    @cached_property
    def _stored(self) -> dict[str, Any]:
        """The row's stored values. Read it before cleaning, which overwrites the instance's."""
        return {} if self.instance._state.adding else _values(self.instance)

    @property
    def opened(self) -> str:
        """The row's stored values, signed, for a hidden input of the page."""
        return signing.dumps(self._stored, salt=__name__, compress=True)

    def full_clean(self) -> None:
        was = self._as_opened() if self.is_bound else self._stored
        # A form that does not say how its row was could undo anything, so every column counts.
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
    if is_amount(column) and value is not None:
        return money(value)
    return in_words(
        value, (column.base_field if isinstance(column, ArrayField) else column).choices
    )
