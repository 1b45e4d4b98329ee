"""Reading streams a few at a time, and writing rows many at a time.

The worker gives way to the tables, but its queries do not. Kept short, none holds a card up.
"""

from collections.abc import Iterable

import orjson
from django.db import models

from tables.models import HOUSE_STREAM, Table
from tables.trail import prepared

_STREAMS = 100


def insert(model: type[models.Model], rows: Iterable[models.Model], replace: bool = False) -> None:
    """Insert rows in one statement, several times quicker than `bulk_create`."""
    table, names = model._meta.db_table, [field.attname for field in model._meta.concrete_fields]
    sql = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s::json)"
    if replace:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names)
        sql += f' ON CONFLICT ("{model._meta.pk.attname}") DO UPDATE SET {changes}'
    if values := [{name: vars(row)[name] for name in names} for row in rows]:
        text = orjson.dumps(values, default=lambda raw: f"\\x{raw.hex()}").decode()
        prepared.run(f"WITH written AS ({sql}) SELECT true", [text])


def of_streams() -> list[list[str]]:
    streams = [*Table.objects.order_by("code").values_list("code", flat=True), HOUSE_STREAM]
    return [streams[first : first + _STREAMS] for first in range(0, len(streams), _STREAMS)]
