"""Copying a row of the set-up into the struct that the trail stores for it."""

from datetime import time
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from django.db import models

from tables.models.currencies import is_amount
from tables.wording.money import stored

Facts = TypeVar("Facts", bound=msgspec.Struct)

_fields = cache(msgspec.structs.fields)


def from_columns(shape: type[Facts], row: models.Model, **given: object) -> Facts:
    """Return a struct in which each field that is not given has the row's column of that name."""
    rest = (field for field in _fields(shape) if field.name not in given)
    return shape(**given, **{field.name: _value(row, field.name, field.type) for field in rest})


def _value(row: models.Model, name: str, hint: object) -> object:
    """Return a column's value as JSON. An amount is a decimal string, unless its type is `int`."""
    column: Any = row._meta.get_field(name)
    value = column.value_from_object(row)
    if value is None:
        return None
    if is_amount(column) and int not in (hint, *get_args(hint)):
        return stored(value)
    if isinstance(column, models.DecimalField):
        return f"{value:.{column.decimal_places}f}"
    return str(value) if isinstance(value, str | time) else value
