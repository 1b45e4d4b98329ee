"""The daily check reads what is new and a share of the old, and stretches miss nothing."""

import random
from datetime import date, timedelta

import pytest

from audit.integrity.tasks import seal
from audit.integrity.verifying import daily, stretches, whole
from audit.models import Checked
from audit.shifts.tasks import sweep
from tests.audit import tampering
from tests.audit.books import example

DAY = date(2027, 1, 1)


@pytest.fixture
def played(house, monkeypatch):
    books = example(house)
    books.begin(1000)
    for number in range(12):
        books.table.deal("T 9 8 ?? !split stand T")
        if number % 4 == 1:
            books.table.accept("shoes")
        if number % 4 == 2:  # the last round is corrected after the next has begun
            last = books.table.state()["round"]["id"]
            books.table.bet({1: 100})
            mend = {"correction": "replace", "position": 1, "entry": "9", "round": last}
            books.table.accept("corrections", mend | house.approval())
            books.table.play("A 6 K ??")
        seal()
    sweep()
    monkeypatch.setattr(stretches, "LENGTH", 7)
    return books.table


@pytest.fixture
def read(monkeypatch):
    """The events of BJ1 that have been checked."""
    seqs, of_stream = [], whole.of_stream

    def watching(name, stretch, watchers):
        own = [lambda record: seqs.append(record.seq)] * (name == "BJ1")
        return of_stream(name, stretch, watchers=[*watchers, *own])

    monkeypatch.setattr(whole, "of_stream", watching)
    return seqs


@pytest.mark.slow
def test_stretches_of_any_length_find_what_one_pass_finds(superuser, played, monkeypatch):
    chance, end = random.Random(1), played.state()["seq"]
    tampering.unguard(superuser)
    damage = [
        ("tables_event", "stream = 'BJ1' AND seq", end, "hash = sha256(hash)"),
        ("tables_event", "stream = 'BJ1' AND seq", end, None),
        ("audit_segment", "index", 20, "last_hash = sha256(last_hash)"),
        ("audit_segment", "index", 20, None),
        ("audit_round", "first_seq <= {0} AND last_seq >", end, "hand_win = hand_win + 1"),
    ]
    for table, column, most, change in [(None,) * 4, *damage * 3]:
        if table:
            n = chance.randrange(8, most)
            where = f"WHERE {column.format(n)}= {n}"
            superuser.execute(f"CREATE TEMP TABLE was AS SELECT * FROM {table} {where}")
            superuser.execute(
                f"UPDATE {table} SET {change} {where}" if change else f"DELETE FROM {table} {where}"
            )
        found = []
        for length in (10**6, chance.randrange(3, 12)):
            monkeypatch.setattr(stretches, "LENGTH", length)
            found.append(whole.verify())
        assert found[0] == found[1]
        assert bool(found[0].faults) == bool(table and superuser.execute("TABLE was").rowcount)
        if table:
            superuser.execute(f"DELETE FROM {table} {where}")
            superuser.execute(f"INSERT INTO {table} TABLE was; DROP TABLE was")


@pytest.mark.slow
def test_several_processes_find_the_same(superuser, played):
    assert whole.verify(processes=2) == whole.verify()
    tampering.alter(superuser, '"play":"A"', '"play":"2"')
    assert whole.verify(processes=2).faults == whole.verify().faults != []


@pytest.mark.slow
def test_each_event_is_read_when_it_is_new_and_again_within_the_rotation(played, read, monkeypatch):
    monkeypatch.setattr(daily, "ROTATION", 5)
    monkeypatch.setattr(stretches, "LENGTH", 25)
    last_read = {}
    for day in range(12):
        read.clear()
        assert daily.faults(DAY + timedelta(days=day)) == []
        end = played.state()["seq"]
        assert day == 0 or len(read) < end / 2
        last_read |= dict.fromkeys(read, day)
        assert sorted(last_read) == list(range(1, end + 1))
        assert min(last_read.values()) >= day - daily.ROTATION
        played.accept("shoes")
        played.deal("T 9 8 ?? stand T")
    read.clear()
    daily.faults(DAY + timedelta(days=day))
    assert read == list(range(end + 1, played.state()["seq"] + 1)), "a day's share is read once"


def test_it_goes_on_from_where_it_was_cut_off(played, read, monkeypatch):
    check = daily._of_stream

    def killed(name, stretch):
        if stretch.first > 50:
            raise KeyboardInterrupt
        return check(name, stretch)

    with monkeypatch.context() as patch:
        patch.setattr(daily, "_of_stream", killed)
        with pytest.raises(KeyboardInterrupt):
            daily.faults(DAY)
    assert Checked.objects.get(pk="BJ1").new == 56
    assert daily.faults(DAY) == []
    assert read == list(range(1, played.state()["seq"] + 1))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE tables_event SET time = now() WHERE stream = 'BJ1' AND seq = 60", "BJ1 event 60"),
        ("UPDATE tables_note SET text = 'other'", "has been altered"),
        ("UPDATE audit_report SET rounds = '[]'", "is not the one"),
        ("DELETE FROM audit_report", "is missing"),
        ("UPDATE audit_result SET win = 1", "row for shift"),
        ("UPDATE audit_segment SET part = 9 WHERE index = 12", "was altered"),
    ],
)
@pytest.mark.slow
def test_a_change_to_the_old_is_found_within_the_rotation_and_every_day_after(
    superuser, played, monkeypatch, change, message
):
    monkeypatch.setattr(daily, "ROTATION", 3)
    assert daily.faults(DAY) == []
    tampering.unguard(superuser)
    superuser.execute(change)
    found = [daily.faults(DAY + timedelta(days=day)) for day in range(1, 6)]
    assert all(message in " ".join(each) for each in found[2:]), found
