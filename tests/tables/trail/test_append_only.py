import hashlib
import json

import psycopg
import pytest
from django.db import ProgrammingError, connection, transaction

from tables.floor.tray.ledger import ledger_kinds
from tables.models import Event

GUARDED = {
    "tables_event": "seq",
    "audit_report": "version",
    "audit_segment": "part",
    "audit_closedmonth": "last_report",
}
CHANGES = [
    change.format(table=table, column=column)
    for table, column in GUARDED.items()
    for change in ("UPDATE {table} SET {column} = 1", "DELETE FROM {table}", "TRUNCATE {table}")
]


def test_the_services_role_may_only_read_and_add(table):
    for statement in [*CHANGES, "ALTER TABLE tables_event DISABLE TRIGGER append_only"]:
        with connection.cursor() as cursor, pytest.raises(ProgrammingError) as error:
            cursor.execute(statement)
        assert isinstance(error.value.__cause__, psycopg.errors.InsufficientPrivilege)


@pytest.mark.parametrize("mode", ["origin", "replica"])
def test_the_trigger_stops_even_a_superuser(superuser, table, mode):
    superuser.execute(f"SET session_replication_role = {mode}")
    for statement in CHANGES:
        with pytest.raises(psycopg.errors.RestrictViolation, match="append-only"):
            superuser.execute(statement)


def test_each_event_holds_the_hash_of_the_one_before(table):
    table.deal("Ah 6d Ks ??")
    previous = "00" * 32
    for event in Event.objects.filter(stream="BJ1").order_by("seq"):
        assert json.loads(bytes(event.body))["prev"] == previous
        previous = hashlib.sha256(event.body).hexdigest()
        assert previous == bytes(event.hash).hex()


def test_an_entry_names_its_dealer_its_device_and_the_devices_time(house, table):
    table.bet({1: 100})
    table.accept("cards", {"card": "8h", "device_time": "2027-01-31T23:05:00+01:00"})
    body = json.loads(bytes(Event.objects.get(kind="card").body))
    assert body["by"] == house.staff["dealer"].pk
    assert body["device"] is not None
    assert body["device_time"] == "2027-01-31T22:05:00.000000Z"


def test_a_shifts_paperwork_of_any_kind_is_found_by_an_index(table):
    kinds = [*ledger_kinds(), "a-kind-to-come"]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        assert "event_shift" in Event.objects.filter(shift=1, kind__in=kinds).explain()
