"""Reading streams a few at a time, and writing rows many at a time.

The worker gives way to the tables, but its queries do not. Kept short, none holds a card up.
"""

from collections.abc import Iterable

from django.db import models

from tables.models import HOUSE_STREAM, Table
from tables.records.envelope import to_json
from tables.trail import prepared

_STREAMS = 100


def insert(model: type[models.Model], rows: Iterable[models.Model], replace: bool = False) -> None:
    """Insert rows in one statement, several times quicker than `bulk_create`."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    names = [field.attname for field in fields]
    sql = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s::json)"
    if replace:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names)
        sql += f' ON CONFLICT ("{model._meta.pk.attname}") DO UPDATE SET {changes}'
    if values := [{name: vars(row)[name] for name in names} for row in rows]:
        for name in (f.attname for f in fields if isinstance(f, models.BinaryField)):
            for row in values:
                row[name] = None if row[name] is None else f"\\x{row[name].hex()}"
        prepared.run(f"WITH written AS ({sql}) SELECT true", [to_json(values).decode()])


def of_streams() -> list[list[str]]:
    streams = [*Table.objects.order_by("code").values_list("code", flat=True), HOUSE_STREAM]
    return [streams[first : first + _STREAMS] for first in range(0, len(streams), _STREAMS)]
