import pytest

from audit import chain
from tests.audit import tampering


@pytest.fixture(autouse=True)
def _a_round(superuser, table):
    table.deal("Th 9d 8s ?? !split stand Tc")
    tampering.unguard(superuser)


def found():
    return [str(fault) for fault in chain.faults(chain.stream_ends(), lambda: None)]


def test_an_untouched_trail_has_no_fault():
    assert found() == []


def test_a_changed_card_is_found(superuser):
    seq = tampering.alter(superuser, '"play":"8s"', '"play":"As"')
    assert found() == [f"BJ1 event {seq}: its body does not match its hash."]


def test_a_changed_card_with_a_fresh_hash_is_found(superuser):
    seq = tampering.alter(superuser, '"play":"8s"', '"play":"As"')
    superuser.execute("UPDATE tables_event SET hash = sha256(body)")
    assert found()[0].startswith(f"BJ1 event {seq + 1}: it does not follow event {seq}")


@pytest.mark.parametrize("change", ["kind = 'x'", "shift = 9", "subject = 'x'", "time = now()"])
def test_a_changed_query_column_is_found(superuser, change):
    superuser.execute(f"UPDATE tables_event SET {change} WHERE stream = 'BJ1' AND seq = 8")
    assert found() == [f"BJ1 event 8: its {change.split()[0]} column differs from its body."]


def test_a_deleted_event_is_found(superuser):
    superuser.execute("DELETE FROM tables_event WHERE stream = 'BJ1' AND seq = 8")
    assert found() == ["BJ1 event 8: it is missing."]


def test_a_deleted_stream_is_found(superuser):
    superuser.execute("DELETE FROM tables_event WHERE stream = 'BJ1'")
    assert found() == ["BJ1 event 1: the whole stream is missing."]
