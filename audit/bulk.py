"""Writing many rows at once. `bulk_create` spends several times as long on each value."""

from collections.abc import Iterable

import orjson
from django.db import models

from tables import prepared


def insert(model: type[models.Model], rows: Iterable[models.Model], replace: bool = False) -> None:
    table, names = model._meta.db_table, [field.attname for field in model._meta.concrete_fields]
    sql = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s::json)"
    if replace:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names)
        sql += f' ON CONFLICT ("{model._meta.pk.attname}") DO UPDATE SET {changes}'
    if values := [{name: vars(row)[name] for name in names} for row in rows]:
        text = orjson.dumps(values, default=lambda raw: f"\\x{raw.hex()}").decode()
        prepared.run(f"WITH written AS ({sql}) SELECT true", [text])
