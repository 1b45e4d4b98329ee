"""The inspector's bundle."""

import hashlib
import io
import shlex
import zipfile
from datetime import date

import msgspec
import pytest

from audit.core.period import Period
from audit.core.tasks import run_background_jobs
from audit.integrity.inspection import checking, packing
from audit.integrity.inspection.contents import CONTENTS, Contents
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.proving import BadBundle
from audit.integrity.tasks import seal
from audit.models import Round
from audit.shifts.tasks import sweep
from casino.commands.inspecting import inspect
from tables.errors import Refusal
from tables.models import Event
from tests.audit.downloads import pdf_text
from tests.forms import soup, submit
from tests.served import pitbook

DAY = date(2026, 6, 2)


def packed(period):
    sweep()
    seal()
    packing.pack(period, out := io.BytesIO(), float)
    return out.getvalue()


def examined(content):
    return checking.examine(io.BytesIO(content), Folder.ours().verifiers())


def printed(period, folder, capsys):
    """What `pitbook verify` says of a period's bundle."""
    (path := folder / "bundle.zip").write_bytes(packed(period))
    assert inspect(path, Folder.ours().verifiers()) == 0
    return capsys.readouterr().out


def changed(content, name, change, signed_again=False):
    """As the house could, if it is signed again."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    assert change(files.get(name)) != files.get(name)
    files[name] = change(files.get(name))
    if signed_again:
        listed = msgspec.json.decode(files[CONTENTS].splitlines()[1], type=Contents)
        listed.files[name] = hashlib.sha256(files[name]).hexdigest()
        files[CONTENTS] = Folder.ours().signer().sign(str(listed))
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for each, own in files.items():
            if own is not None:
                archive.writestr(each, own)
    return out.getvalue()


def without(line):
    def change(content):
        lines = content.splitlines(keepends=True)
        del lines[line]
        return b"".join(lines)

    return change


@pytest.fixture
def days(nights):
    for day, code in (1, "BJ1"), (2, "BJ1"), (2, "BJ2"), (3, "BJ1"):
        nights.work(DAY.replace(day=day), code)
        sweep()
        seal()
    return nights


@pytest.mark.slow
def test_a_job_makes_it_and_it_is_verified_with_no_home(days, office, tmp_path):
    auditor = office("auditor")
    page = submit(auditor, "/files/", first=str(DAY), last=str(DAY)).url
    run_background_jobs()
    (path := tmp_path / "day.zip").write_bytes(auditor.get(f"{page}?file").getvalue())
    assert Event.objects.filter(kind="export").count() == 1
    done = pitbook(tmp_path / "nowhere", "verify", path, "--key", Folder.ours().verifiers()[0])
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Win: {days.wins[2] + days.wins[3]:.2f} EUR" in done.stdout
    assert examined(path.read_bytes()).rounds == Round.objects.filter(shift__in=[2, 3]).count() == 8
    assert not (tmp_path / "nowhere").exists()
    stranger = Folder(tmp_path / "other").new_key().verifier
    assert pitbook(tmp_path / "nowhere", "verify", path, "--key", stranger).returncode == 1


def test_nothing_can_be_changed_or_left_out_even_by_the_house(days):
    content, events = packed(Period(DAY, DAY)), "events/BJ1.jsonl"
    assert examined(content).shifts == 2
    for name, change, signed_again, message in [
        (events, without(9), False, "has been changed"),
        (events, lambda old: None, False, "does not hold"),
        ("events/BJ9.jsonl", lambda old: b"{}", False, "not on its signed list"),
        (CONTENTS, lambda old: old.replace(b"EUR", b"SEK"), False, "seal does not hold"),
        (events, without(0), True, "is missing"),
        (events, without(9), True, "is missing"),
        (events, without(-1), True, "does not end with"),
        (events, lambda old: old.replace(b'"500.00"', b'"400.00"'), True, "not the one"),
        ("reports/BJ1.jsonl", lambda old: b"", True, "left out"),
        ("reports/BJ1.jsonl", lambda old: old.replace(b'"1000.00"', b'"9.00"'), True, "not one"),
    ]:
        with pytest.raises(BadBundle, match=message):
            examined(changed(content, name, change, signed_again))
    with pytest.raises(BadBundle, match="cut short"):
        examined(content[: len(content) // 2])


def test_a_box_that_reaches_into_another_day_comes_whole(nights):
    box = [nights.work(DAY.replace(day=day), drops=False) for day in (1, 2)]
    nights.table("BJ1").drop(*box)
    assert examined(packed(Period(DAY, DAY))).totals["win"] == 100 * sum(nights.wins.values())


def test_what_cannot_be_given_yet_is_refused(house, books):
    today = house.row.gaming_day(Event.objects.latest("id").time)

    def refusal(first, last):
        with pytest.raises(Refusal) as raised:
            packed(Period(first, last))
        return raised.value.code

    books.table.deal("Ah 6d Ks ??")
    assert refusal(today, today) == "shift-open"
    assert refusal(DAY, DAY) == "no-shifts"
    assert refusal(DAY, today) == "too-long"


@pytest.mark.slow
def test_the_totals_are_of_those_days_and_say_what_nobody_counted(nights, tmp_path, capsys):
    nights.work(DAY.replace(day=1))
    nights.work(DAY, rounds=3, drops=False)
    message = printed(Period(DAY, DAY), tmp_path, capsys)
    assert "what was paid: 3." in message
    assert "Drop: not counted\nWin: not counted\n" in message
    message = printed(Period(DAY.replace(day=1), DAY), tmp_path, capsys)
    assert "Drop: 700.00 EUR. Shifts that are not counted: 1." in message
    nights.table("BJ1").drop(2, nights.work(DAY.replace(day=3), drops=False))
    message = printed(Period(DAY, DAY), tmp_path, capsys)
    assert "Win: shared\nShifts whose drop and win are in a later day's box: 1." in message


def test_it_holds_each_shifts_pdf_and_its_page_gives_the_command_that_checks_it(
    nights, office, tmp_path
):
    shift = nights.work(DAY)
    (tmp_path / "BUNDLE").write_bytes(content := packed(Period(DAY, DAY)))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        text = pdf_text(archive.read(name := f"pdf/BJ1-shift-{shift}-v1.pdf"))
    assert (f"{nights.wins[shift]:,.2f}" in text, "Every round" in text) == (True, False)
    with pytest.raises(BadBundle, match="has been changed"):
        examined(changed(content, name, lambda pdf: pdf + b"%"))

    command = soup(office("auditor").get("/files/")).select("#key td")[-1].text
    _pitbook, verb, file, *keys = shlex.split(command)
    assert "The bundle holds" in pitbook(tmp_path / "none", verb, tmp_path / file, *keys).stdout
