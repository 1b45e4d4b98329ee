"""The second promise: what a house stored with a release opens, whole, in every later one."""

import csv
import io
import json
import re
import shutil
from collections import Counter
from decimal import Decimal

import psycopg
import pytest
from django.db.models import Max, Min
from django.utils import timezone

from audit.core import indexing
from audit.core.period import Period
from audit.integrity.inspection import checking, packing
from audit.integrity.seals.folder import Folder
from audit.integrity.tasks import seal
from audit.integrity.verifying import whole
from audit.models import Dispute, Report, Result, Shift, Slip
from audit.months.calendar import Month
from audit.shifts.tasks import sweep
from casino.database import schema
from casino.database.cluster import NAME, OWNER, RUNTIME, Cluster
from casino.home import Home
from tables.blackjack.notation import FORMS
from tables.floor.kinds import Shorthand
from tables.models import Event, Staff, TableScope
from tables.records.payloads import KINDS, Payload, describe
from tests.conftest import fresh_database
from tests.house import in_process
from tests.pit import Caller, nets
from tests.releases.freeze import internals
from tests.releases.freeze.scenario import run_scenario
from tests.releases.frozen import RELEASES
from tests.sampling import some
from tests.served import pitbook

# Where 1.0.0 had no sentence, it showed the name of the kind.
UNWORDED = re.compile(r"(Refused: |^)[a-z-]+(\. |$)")

# Lines that 1.0.0 got wrong, and what stands in the place of each.
SHIFT_13 = '"BJ8","13","2026-12-26 21:37:00+01:00","Final",100.00'
NET = (
    "A negative net means that the mistakes favoured players. "
    "Tray variance is given only where two counts bracket that dealer alone."
)
WORTH = "A correction to a round in play counts under Worth, and not in the net."
LUCK = (
    "\"The house's win on the main game was -100.00. From these bets, chance gives between -89.56 "
    "and 155.24 in 19 cases of 20. The result is outside that: chance goes so far at most once in "
    '29. {}A shoe that is still being dealt is left out."'
)
# The results shared their title with the live screen, and the main site had no name.
RENAMED = {'"The pit",': '"Results",', '"No venue",': '"Frozen house",'}
CORRECTED = {
    # The verdict on luck was silent about a shortage.
    ("release-1.1.0", LUCK.format("")): [
        LUCK.format("The counts are 840.00 short of the record, and luck cannot cause that. ")
    ],
    # The note did not say what the figures leave out.
    ("release-1.0.0", f'"{NET}"'): [f'"From closed shifts. {NET} {WORTH}"'],
    # A signed shift needs no attention.
    ("release-1.0.0", '"BJ8","15","Net variance -500.00; Tray variance -500.00"'): [],
    # A shared box's drop and win are not the last shift's own.
    ("release-1.0.0", f"{SHIFT_13},2450.00,350.00,0.00"): [
        f'{SHIFT_13},"shared","shared","shared"',
        '"BJ8","12 + 13","","One drop box","",2450.00,350.00,0.00',
    ],
}

# Old events state these switches of a table. Each is now on at every table, so nothing reads them.
SWITCHES = {"approve_stakes", "check_markers", "shift_takes_up_rules"}


def get(frozen, path):
    token = frozen.expected("credentials")["staff"]["auditor"]["token"]
    return Caller(in_process(), token).get(path.removeprefix("/api/v1/"))


def send(request, key=None):
    caller = Caller(in_process(), request["token"])
    return caller.post(request["path"].removeprefix("/api/v1/"), request["body"], key)


def holds(now, then):
    """Whether an answer still has all that it had. It may have gained fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(each) for name, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def stated(value):
    """A stored payload without its nulls and SWITCHES."""
    if isinstance(value, dict):
        return without_nulls({k: stated(each) for k, each in value.items() if k not in SWITCHES})
    return value


def assert_reports_are_as_they_were(frozen):
    assert internals.report_versions() == frozen.expected("report-versions")
    for shift, report in frozen.expected("shift-reports").items():
        assert holds(get(frozen, f"shifts/{shift}/report/").json(), report), shift


@pytest.mark.slow
def test_it_verifies_and_keeps_every_report_and_sign_off_through_two_rebuilds(frozen, caplog):
    statuses = {(v["status"], v["superseded"]) for v in frozen.expected("report-versions")}
    assert len(statuses) == 4
    migrated = dict(Shift.objects.filter(rounds__gt=0).values_list("id", "quarters"))
    for _ in range(2):
        assert whole.verify(replay=True).faults == []
        assert_reports_are_as_they_were(frozen)
        indexing.forget()
        sweep()
    assert whole.verify(replay=True).faults == []
    assert_reports_are_as_they_were(frozen)
    assert migrated == dict(Shift.objects.filter(rounds__gt=0).values_list("id", "quarters")) != {}
    assert caplog.messages == []


def test_every_round_replays_to_what_was_paid(frozen):
    rounds = frozen.expected("rounds")
    assert {id: internals.round_result(id) for id in rounds} == rounds


def test_its_downloads_have_every_line_that_they_had(frozen, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: frozen.frozen_at)
    for name, path in frozen.expected("downloads").items():
        written = (frozen.folder / "expected" / name).read_text(encoding="utf-8")
        for old, new in RENAMED.items():
            written = written.replace(old, new)
        then = written.replace('"\'-"', '""').splitlines()  # an empty value was written so
        now = get(frozen, path).text.splitlines()
        worded = [line for line in then if not re.search(r'"Refused: [a-z-]+\. ', line)]
        worded = [right for old in worded for right in CORRECTED.get((str(frozen), old), [old])]
        # A later release may add columns, at the end.
        kept = [any(new == old or new.startswith(f"{old},") for new in now) for old in worded]
        assert [old for old, is_kept in zip(worded, kept, strict=True) if not is_kept] == [], name


@pytest.mark.slow
def test_its_tables_stand_as_they_stood_and_their_open_rounds_can_be_finished(frozen):
    for code, state in frozen.expected("tables").items():
        if "markers" in state["equipment"] and not state["equipment"]["training"]:
            state["equipment"]["markers"] = "checked"
        if state["next"]["expects"] == "fate":  # a held table now says whose turn it is
            state["next"] |= {"seat": 1, "hand": 1}
        assert holds(get(frozen, f"tables/{code}/").json(), state), code
    for round in frozen.expected("open-rounds"):
        answers = [send(request) for request in round["finish"]]
        assert {answer.status_code for answer in answers} == {201}
        assert {str(seat): net for seat, net in nets(answers[-1].json()).items()} == round["nets"]
    sweep()
    assert whole.verify(replay=True).faults == []


def test_its_idempotency_keys_are_remembered(frozen):
    events = Event.objects.count()
    for request in frozen.expected("repeatable-requests"):
        answer = send(request, request["key"])
        assert answer.status_code == request["status"], answer.text
        assert answer.json().get("code") == request["code"]
        assert answer.headers.get("Pitbook-Event") == request["Pitbook-Event"]
    assert Event.objects.count() == events


def test_every_payload_is_read_whole_and_says_what_it_said(frozen):
    sentences = frozen.expected("sentences")
    for event in internals.events():
        kind, stored = event["kind"], event["entry"]
        assert stated(Payload.parse(kind, stored).as_stored()) == stated(stored)
        now = describe(kind, stored)
        then = sentences.get(event["stream"], {}).get(str(event["seq"]), now)
        assert not UNWORDED.match(now) or kind == "card", now
        assert now == then or UNWORDED.match(then)


@pytest.mark.slow
def test_every_page_about_it_opens(frozen, client):
    client.force_login(Staff.objects.get(username="auditor"))
    of_each_kind = Event.objects.filter(stream="house").order_by("kind").distinct("kind")
    rows = [*Report.objects.all(), *Dispute.objects.all()]
    paths = [f"/admin/audit/{row._meta.model_name}/{row.pk}/change/" for row in rows]
    paths += [f"/admin/audit/houseevent/{event.pk}/change/" for event in of_each_kind]
    paths += [f"/admin/audit/round/{id}/change/" for id in some(frozen.expected("rounds"), 3)]
    paths += [f"/cage/slips/{slip.pk}/" for slip in Slip.objects.all()]
    paths += ["/admin/", "/admin/audit/houseevent/", "/admin/audit/report/"]
    assert [path for path in paths if client.get(path).status_code != 200] == []


@pytest.mark.slow
def test_its_closed_shifts_come_out_in_a_bundle_in_flat_files_and_in_the_journal(frozen):
    sweep()
    seal()
    working = Shift.objects.filter(closed=None).values("table")
    results = Result.objects.exclude(table__in=working)
    days = results.aggregate(Min("gaming_day"), Max("gaming_day")).values()
    period = Period(*days, scope=TableScope(tuple({each.table for each in results})))
    packing.pack(period, out := io.BytesIO(), float)
    found = checking.examine(out, Folder.ours().verifiers())
    assert found.totals["win"] == sum(each.win or 0 for each in results)
    assert found.shifts == len(results) > 5

    month = Month.of(period.last)
    rows = csv.DictReader(get(frozen, f"months/{month}/?format=journal").iter_lines())
    assert sum(Decimal(row["debit"]) - Decimal(row["credit"]) for row in rows) == 0
    wagers, query = Counter(), f"first={period.first}&last={period.last}"
    for row in csv.DictReader(get(frozen, f"files/wagers/?{query}").iter_lines()):
        wagers[int(row["shift"])] += 100 * Decimal(row["hand_win"])
    own = Result.objects.filter(gaming_day__range=period[:2])
    for each in own:
        assert wagers[each.pk] == 100 * Decimal(each.report.figures["hand_win"] or 0), each


def test_the_oldest_postgresql_can_read_it(release):
    format_of_15 = b"PGDMP\x01\x0e"
    assert (release.backup / "database.dump").read_bytes().startswith(format_of_15)


@pytest.mark.slow
def test_every_kind_of_event_and_of_step_is_in_a_frozen_house(cluster):
    kinds, steps = set(), set()
    for release in RELEASES:
        name = f"{release.database}_as_it_was"
        release.load(cluster, name)
        with fresh_database(cluster, name, as_owner=True):
            schema.prepare(None)
            for event in internals.events():
                kinds.add(event["kind"])
                steps.add(re.split("[:@=]", event["entry"].get("play") or "")[0])
    stored = {name for name, kind in KINDS.items() if not issubclass(kind, Shorthand)}
    assert stored - kinds == set(), "Add these to tests/releases/freeze, and freeze a house."
    assert FORMS.keys() - steps == set()


def test_its_bundles_hold(release, tmp_path):
    for name, lines in release.expected("bundles").items():
        keys = release.backup / "seals/keys.txt"
        done = pitbook(tmp_path, "verify", release.folder / name, "--key", keys)
        message = done.stdout.splitlines()
        if json.loads((release.folder / name).read_bytes())["format"] == 1:
            assert message.pop(1).startswith("It is of format 1")
        assert (done.returncode, message) == (0, lines)


@pytest.mark.slow
def test_its_backup_is_restored_verified_and_rebuilt_by_the_commands(release, tmp_path):
    checked = ["verify", "--replay"]
    for command in (["restore", release.backup], checked, ["rebuild"], checked):
        done = pitbook(tmp_path, *command)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
    count = "from audit.models import Report; print(Report.objects.count())"
    stored = pitbook(tmp_path, "shell", "--no-imports", "-c", count).stdout
    assert int(stored) == len(release.expected("report-versions"))


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[-1:], ids=repr, indirect=True)
def test_the_same_work_today_writes_the_same_events_at_the_tables(cluster, frozen, settings):
    def written():
        events = internals.table_events()
        for event in events:
            for name in ("time", "happened", "salt", "prev", "reason", "request"):
                event[name] = name in event
            if event["entry"].get("resumes"):
                del event["entry"]["began"]
        return without_nulls(events)

    then = written()
    with fresh_database(cluster):
        settings.SEALS = settings.SEALS.with_name("new-seals")
        run_scenario()
        now = written()
    assert len(now) == len(then)
    assert [(a, b) for a, b in zip(now, then, strict=True) if a != b] == []


@pytest.mark.slow
def test_a_home_that_was_never_migrated_is_backed_up_as_it_is_and_then_verified(tmp_path):
    old, home = RELEASES[0], tmp_path / "home"
    cluster = Cluster(Home(home))
    shutil.copytree(old.backup / "seals", home / "seals")
    with cluster.running():
        with psycopg.connect(cluster.url(OWNER, "postgres"), autocommit=True) as owner:
            owner.execute(f"DROP DATABASE {NAME}")
        old.load(cluster, NAME)
        with psycopg.connect(cluster.url(OWNER), autocommit=True) as owner:
            owner.execute(f"GRANT pg_read_all_data, pg_write_all_data TO {RUNTIME}")
        assert pitbook(home, "backup", tmp_path / "backups").returncode == 0
        assert "Run `pitbook migrate`" in pitbook(home, "verify").stderr  # as it is in use
    for command in (["verify", "--replay"], ["rebuild"]):
        done = pitbook(home, *command)
        assert done.returncode == 0, done.stdout + done.stderr
