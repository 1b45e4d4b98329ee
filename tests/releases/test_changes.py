"""Changes that a later release may make, each tried on a copy of the source with an old house.

Some are the files in `changes/`, and the rest are the walk-throughs of docs/extending.md.
"""

import itertools
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from casino.database.cluster import OWNER
from tests.releases.frozen import RELEASES
from tests.served import ROOT, environment

pytestmark = pytest.mark.slow

_numbers = itertools.count()
PRELUDE = """
import json
from django.core.management import call_command
call_command("makemigrations", verbosity=0)
call_command("migrate", verbosity=0)
"""
REBUILD = """
from audit.shifts import tasks
from audit.core import indexing
from audit.integrity.verifying import whole
from tests.releases.freeze import internals
found = {"before": whole.verify(replay=True).faults}
indexing.forget()
tasks.sweep()
found["after"] = whole.verify(replay=True).faults
found["reports"] = internals.report_versions()
rounds = [e["subject"] for e in internals.table_events() if e["kind"] == "round"]
found["rounds"] = {id: internals.round_result(id) for id in rounds}
"""
# What each change is then used for. `table` has just been added to the old house.
NEW_TABLE = """
from tables.models import House, Staff
from tests.house import ExampleHouse, in_process
from tests.pit import nets
house = ExampleHouse.__new__(ExampleHouse)
house.row, house.http, house.staff, house.callers = House.current(), in_process(), {}, {}
for number, role in enumerate(("dealer", "supervisor", "manager"), start=901):
    house.staff[role] = house.hire(f"new-{role}", role, number=str(number))
    house.callers[role] = house.callers[f"new-{role}"]
table = house.ready_table("NEW", overrides={overrides})
"""


def walk_through(heading):
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return "".join(re.findall(r"```diff\n(.*?)```", section, re.DOTALL))


def apply(diff, source):
    """Each hunk names its file, and has to fit it in exactly one place."""
    hunks = re.split(r"^--- (.+)\n", diff, flags=re.MULTILINE)[1:]
    assert hunks
    for name, hunk in zip(hunks[::2], hunks[1::2], strict=True):
        lines = [(line[:1], line[1:] + "\n") for line in hunk.splitlines()]
        old, new = ("".join(text for sign, text in lines if sign != left) for left in "+-")
        text = (source / name).read_text(encoding="utf-8")
        assert text.count(old) == 1, f"This does not fit {name}:\n{hunk}"
        (source / name).write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def release():
    return RELEASES[0]  # the oldest house lacks the most


@pytest.fixture
def changed(cluster, release, tmp_path):
    """Gives what a changed Pitbook finds in the release's house, and what it then does there."""

    def run(diff, use="None", overrides=None):
        source, database = tmp_path / "source", f"changed_{next(_numbers)}"
        for name in ("audit", "casino", "tables", "templates", "tests"):
            frozen = shutil.ignore_patterns("release-*", "format-1")
            shutil.copytree(ROOT / name, source / name, ignore=frozen)
        apply(diff, source)
        release.load(cluster, database)
        shutil.copytree(release.backup / "seals", tmp_path / "home/seals")
        *steps, result = use.strip().splitlines()
        script = [PRELUDE, REBUILD]
        script += [NEW_TABLE.replace("{overrides}", repr(overrides)), *steps] if steps else []
        script += [
            f'found["used"] = {result}',
            'found["at last"] = whole.verify(replay=True).faults',
        ]
        settings = {"DATABASE_URL": cluster.url(OWNER, database), "CELERY_BROKER_URL": "memory://"}
        done = subprocess.run(
            [sys.executable, "-m", "casino", "shell", "--no-imports"],
            input="\n".join([*script, "print(json.dumps(found))"]),
            env=environment(tmp_path / "home", **settings),
            cwd=source,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        found = json.loads(done.stdout)
        assert (found["before"], found["after"], found["at last"]) == ([], [], [])
        assert found["rounds"] == release.expected("rounds")
        return found | {"log": done.stderr}

    return run


def diff(name):
    return (Path(__file__).parent / f"changes/{name}.diff").read_text(encoding="utf-8")


def test_a_new_engine_pays_new_rounds_its_own_way_and_old_ones_as_before(changed, release):
    use = 'state = table.deal("T 9 K ?? stand T")\nnets(state)'
    found = changed(diff("engine"), use)
    assert (found["used"], found["reports"]) == ({"1": "0.00"}, release.expected("report-versions"))


def test_a_field_is_added_to_the_payout_line(changed, release):
    use = """
table.deal("T 9 K ?? stand T")
[line["returned"] for event in internals.table_events() if event["stream"] == "NEW" for line in event.get("paid", ())]
"""  # noqa: E501
    found = changed(diff("payout-line"), use)
    assert (found["used"], found["reports"]) == (["200.00"], release.expected("report-versions"))


def test_a_column_is_added_to_the_policy_and_the_table_and_is_verified_too(changed, release):
    use = """
from tables.models import Policy, Table
Policy.objects.update(review_limit=1), Table.objects.filter(code="BJ1").update(high_limit=True)
altered = whole.verify().faults
Policy.objects.update(review_limit=500), Table.objects.update(high_limit=False)
altered
"""
    found = changed(diff("columns"), use)
    assert [re.search(r": (\w+) is", fault)[1] for fault in sorted(found["used"])] == [
        "review_limit",
        "high_limit",
    ]
    assert found["reports"] == release.expected("report-versions")


def test_a_field_is_added_to_the_carry(changed, release):
    use = """
table.deal("T 9 K ?? stand T")
[e["entry"].get("seats") for e in internals.table_events() if e["kind"] == "carry"].count(7)
"""
    found = changed(diff("carry"), use)
    assert (found["used"], found["reports"]) == (1, release.expected("report-versions"))


def test_a_rule_is_validated_more_strictly(changed, release):
    use = '__import__("tables.blackjack.histories", fromlist=["judge"]).judge(%r).error'
    line = '{"rules": "las-vegas", "bets": {"1": 5}, "play": ""}'
    found = changed(diff("validation"), use % line)
    assert "seven decks" in found["used"]
    assert found["reports"] == release.expected("report-versions")


def test_a_changed_formula_renews_unsigned_reports_and_leaves_signed_ones(changed, release):
    def latest(versions, status):
        return [v for v in versions if not v["superseded"] and v["status"] == status]

    found, before = changed(diff("formula")), release.expected("report-versions")
    signed = latest(before, "final")
    assert latest(found["reports"], "final") == signed != []
    assert len(found["reports"]) == len(before) + len(latest(before, "provisional"))
    assert found["log"].count("is signed and stays as it is") >= len(signed)


def test_the_walk_through_of_a_rule(changed, release):
    use = """
table.deal("T 9 K ??")
from audit.setup import documents
from tables.floor import states
card = str(documents.rule_statements(states.current("NEW").posted.rules))
[table.refuse("actions", {"action": "split"}), "Two tens may not split." in card]
"""
    found = changed(walk_through("Adding a rule"), use, {"split_tens": False})
    assert found["used"] == ["cannot-split", True]
    assert found["reports"] == release.expected("report-versions")


def test_the_walk_through_of_a_setting(changed, release):
    use = """
from django.test import Client
from tables.floor import states
from tables.floor.house import saving
from tables.models import Table
row = Table.objects.get(code="NEW")
row.alarm_at = 250_00
saving.save_table(row, None)
client = Client(SERVER_NAME="127.0.0.1")
client.force_login(house.staff["manager"])
page = client.get("/admin/tables/table/NEW/change/").text
[states.current("NEW").setup.alarm_at, 'name="alarm_at" value="250.00"' in page]
"""
    found = changed(walk_through("Adding a setting"), use)
    assert found["used"] == ["250.00", True]
    assert found["reports"] == release.expected("report-versions")


def test_the_walk_through_of_a_kind_of_event(changed, release):
    use = """
refused = table.refuse("shuffler-removals", {"cause": "jam"})
state = table.accept("shuffler-removals", {"cause": "jam", **house.approval()})
shift = table.close_shift()
tasks.sweep()
report = house.callers["manager"].get(f"shifts/{shift}/report/?format=csv").text
[refused, state["next"]["expects"], report.count("The shuffler was taken out: jam")]
"""
    found = changed(walk_through("Adding a kind of event"), use)
    assert found["used"] == ["approval-needed", "shoe", 2]
    assert found["reports"] == release.expected("report-versions")


def test_the_walk_through_of_a_back_office_event(changed):
    use = """
from django.test import Client
house.hire("new-cashier", "cashier", number="904")
auditor = house.hire("new-auditor", "auditor", number="905")
sent = [house.callers[who].post("deck-counts/", {"decks": 48}) for who in ("manager", "new-cashier")]
client = Client(SERVER_NAME="127.0.0.1")
client.force_login(auditor)
[*(each.status_code for each in sent), "Decks in the store: 48" in client.get("/admin/audit/houseevent/").text]
"""  # noqa: E501
    assert changed(walk_through("Adding a back-office event"), use)["used"] == [403, 201, True]


def test_the_walk_through_of_a_figure(changed, release):
    use = """
table.deal("T"), table.accept("rulings", {"ruling": "void", **house.approval()})
shift = table.close_shift()
tasks.sweep()
get = house.callers["manager"].get
old = get("shifts/1/report/?format=csv").text
[get(f"shifts/{shift}/report/").json()["voids"], '"Void rounds","not counted"' in old]
"""
    found = changed(walk_through("Adding a figure to the shift report"), use)
    assert found["used"] == [1, True]
    assert found["reports"] == release.expected("report-versions")
