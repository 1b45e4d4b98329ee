import os
import subprocess
import sys

import pytest

from audit.models.months import ACCOUNTS
from tables.floor import book, fold, states
from tables.floor.hours import DAYS
from tables.floor.house.descriptions import described
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.shoes import CutCardSeen
from tables.floor.snapshots import StateCarried
from tables.floor.state import TableState
from tables.floor.tray.cash import BoughtIn
from tables.floor.tray.ledger import Paperwork
from tables.models import Event
from tables.records.payloads import KINDS, HousePayload, agrees_with
from tables.trail import reader
from tests.served import ROOT

PARTS = {name: lambda *_: None for name in ("check", "effect", "sentence")}


@pytest.mark.parametrize("part", ["kind", *PARTS])
def test_a_kind_that_lacks_a_part_fails_as_it_is_defined(part):
    body = {name: value for name, value in (PARTS | {"kind": "spill"}).items() if name != part}
    with pytest.raises(TypeError, match=f"Spilt lacks its {part}"):
        type(TablePayload)("Spilt", (TablePayload,), body)
    assert "spill" not in KINDS


def test_paperwork_has_to_say_what_it_does_to_the_ledger():
    with pytest.raises(TypeError, match="lacks its book"):
        type(Paperwork)("Spilt", (Paperwork,), PARTS | {"kind": "spill"})


def test_two_classes_cannot_share_a_kind():
    with pytest.raises(TypeError, match="BoughtIn's already"):
        type(HousePayload)("Twin", (HousePayload,), PARTS | {"kind": "buy-in"})


def test_every_kind_is_known_as_soon_as_django_is_set_up():
    script = """
import django; django.setup()
from tables.records.payloads import KINDS
known = set(KINDS)
from pathlib import Path
from importlib import import_module
import casino.urls
for path in (*Path("audit").rglob("*.py"), *Path("tables").rglob("*.py")):
    import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
print(sorted(KINDS.keys() - known), len(known))
"""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    message = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert message.decode() == f"[] {len(KINDS)}\n"


@pytest.mark.parametrize(
    ("act", "error"),
    [
        (CutCardSeen(), TypeError),
        (BoughtIn(5000, "cash"), TypeError),
        (BoughtIn("fifty", "cash"), TypeError),
    ],
)
def test_no_act_gets_in_without_a_check(table, act, error):
    events = Event.objects.count()
    with pytest.raises(error):
        book.enter("BJ1", act, Sender())
    assert Event.objects.count() == events


@pytest.mark.parametrize("error", [TypeError, AttributeError, KeyError, ValueError])
def test_a_fault_of_ours_is_not_taken_for_a_damaged_trail(monkeypatch, table, error):
    def faulty(*_):
        raise error

    table.accept("buy-ins", {"amount": "50"})
    monkeypatch.setattr(BoughtIn, "effect", faulty)
    with pytest.raises(error):
        fold.fold(reader.links("BJ1"))


def test_a_round_of_a_later_engine_is_unreadable(table):
    table.deal("T")
    *before, begun, _card = reader.links("BJ1")
    later = begun._replace(record=begun.record._replace(entry=begun.record.entry | {"engine": 99}))
    with pytest.raises(fold.Damaged) as damaged:
        fold.fold([*before, later])
    assert "needs engine version 99" in str(damaged.value.__cause__)
    assert fold.fold([*before, begun]).current.id == states.current("BJ1").current.id


@pytest.mark.parametrize(
    ("today", "stated", "agrees"),
    [
        ({"a": 1, "new": 2}, {"a": 1}, True),
        ({"a": [{"b": 1, "new": 2}]}, {"a": [{"b": 1}]}, True),
        ({"a": 1}, {"a": 2}, False),
        ({"a": 1}, {"a": 1, "gone": None}, False),
        ({"a": [1, 2]}, {"a": [1]}, False),
        ({"a": {"b": 1}}, {"a": None}, False),
    ],
)
def test_a_record_is_held_to_what_it_states(today, stated, agrees):
    assert agrees_with(today, stated) is agrees


# Personal, secret, or of no consequence to play. Any other column is in the trail.
UNDESCRIBED = {
    "staff": {"name", "username", "number", "password", "pin", "language", "last_login"}
    | {"licence", "licence_until"},
    "staff-token": {"name", "digest", "created"},
    "system-token": {"name", "digest", "created"},
    "venue": {"name", "address"},
    "device": {"name", "digest", "created", "pairing", "pairing_ends", "last_seen", "last_in_step"},
    "table": {"camera", "managers_min_bet", "managers_max_bet"},  # a range is the supervisors'
    "rule-set": {"created"},
    "code-map": {"name"},
    "channel": {"address", "site", "failures", "failing_since", "rests_until", "digested"},
}
STORED_AS = {"is_active": "active", "rules": "rule_set", "data": "rules", "codes": "digest"}
STORED_AS |= dict.fromkeys(ACCOUNTS, "accounts") | dict.fromkeys(DAYS, "hours")


@pytest.mark.parametrize("saved", described(), ids=lambda saved: saved.kind)
def test_every_column_of_the_set_up_is_described_or_left_out_on_purpose(saved):
    columns = {field.name for field in saved.model._meta.concrete_fields if not field.primary_key}
    facts = saved.__orig_bases__[0].__args__[0].__struct_fields__
    left_out = {name for name in columns if not {name, STORED_AS.get(name)} & set(facts)}
    advice = "Describe a new column as 'Adding a setting' in docs/extending.md shows."
    assert left_out == UNDESCRIBED.get(saved.kind, set()), advice


# What the event itself gives, and what the round that follows each carry sets anew.
NOT_CARRIED = {
    "unverified",  # it holds only between shifts, where no carry is written
    "confirms_hits",  # each round sets it anew
    "table",
    "head",
    "carried",
    "began_midway",
    "current",
    "on_felt",
    "burn_due",
}
NOT_CARRIED |= {"call", "suspended", "previous", "previous_on_felt", "moved_on"}


def test_all_of_a_tables_state_is_carried_or_left_out_on_purpose():
    carried = {"posted" if name == "rule_set" else name for name in StateCarried.__struct_fields__}
    advice = "Add a new field of TableState to StateCarried, or a cold start forgets it."
    assert set(TableState.__struct_fields__) - carried == NOT_CARRIED, advice
