import io
import json
import random

import pytest
from click.testing import CliRunner

from benchmarks.planted import honest_floor, turn
from casino.cli import pitbook
from casino.commands import surveyed_files
from tables import cores
from tables.files import text
from tests import served
from tests.audit.protection.survey.floors import one_round

WIN = one_round("T 9 K ?? stand T")
NO_TENS = one_round("2 3 4 ?? 5 6 stand 7 8", {"1": "10"})


def survey(tmp_path, *rounds, flags=("--json",)):
    path = tmp_path / "rounds.jsonl"
    path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r) for r in rounds))
    return CliRunner().invoke(pitbook, ["survey", str(path), *flags])


@pytest.mark.slow
def test_the_json_has_each_patrons_parts_and_the_findings(tmp_path):
    done = survey(tmp_path, WIN | {"table": "BJ2"}, *[NO_TENS | {"patrons": {}}] * 20)
    answer = json.loads(done.stdout)
    assert done.exit_code == 0
    assert answer["patrons"] == {
        "P1": {"rounds": 1, "wagered": "100.00", "net": "100.00", "edge": "-0.53", "timing": "0.00"}
        | {"play": "0.00", "luck": "100.53", "luck_z": 0.88}
    }
    [finding] = answer["findings"]
    assert (finding["kind"], finding["table"], finding["rounds"]) == ("short-shoe", "BJ1", 20)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (WIN | {"play": "T 9"}, "unfinished"),
        (WIN | {"shoe": None}, "needs the 'table' and the 'shoe'"),
        (WIN | {"patrons": ["P1"]}, "must give a name for each seat"),
        (WIN | {"patrons": {"13": "P1"}}, "names seat '13'"),
        (WIN | {"dealer": {"name": "D"}}, "must be text or a whole number"),
        (WIN | {"table": "x" * 300}, "200 characters at most"),
        ("{oops", "not JSON"),
    ],
)
def test_a_bad_round_is_named_and_the_rest_are_surveyed(tmp_path, bad, cause):
    done = survey(tmp_path, WIN, bad, WIN)
    assert (done.exit_code, json.loads(done.stdout)["patrons"]["P1"]["rounds"]) == (1, 2)
    assert "line 2" in done.stderr
    assert cause in done.stderr


def test_a_file_that_cannot_be_read_exits_with_2(tmp_path):
    assert CliRunner().invoke(pitbook, ["survey", str(tmp_path / "gone")]).exit_code == 2


def test_a_name_cannot_drive_the_terminal(tmp_path):
    done = survey(tmp_path, WIN | {"patrons": {"1": "\x1b[2J"}}, flags=())
    assert "\\x1b[2J" in done.stdout
    assert done.stdout.endswith("No findings.\n")


def test_a_shoe_that_never_ends_is_not_counted(tmp_path):
    answer = json.loads(survey(tmp_path, *[NO_TENS] * 320).stdout)
    assert answer["patrons"]["P1"]["timing"] == "0.00"
    assert answer["left_out"]["overfull"] == 320


@pytest.mark.slow
def test_it_needs_no_home(tmp_path):
    done = served.pitbook(tmp_path / "nowhere", "survey", "-", "--json", input=json.dumps(WIN))
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_reads_the_same_wherever_its_pieces_are_cut(monkeypatch, encoding):
    letters = ["é", "å€", "\r\n", '{}: "a", ', *["😀"] * (encoding != "cp1252")]
    for seed in range(20):
        written = "text and more".join(random.Random(seed).choices(letters, k=40))
        monkeypatch.setattr(text, "PIECE", 60 + seed)
        assert "".join(text.pieces_of(io.BytesIO(written.encode(encoding)))) == written


@pytest.mark.slow
def test_cores_that_share_the_shoes_give_the_same_answer_as_one(tmp_path, monkeypatch):
    floor = honest_floor(0, tables=3)
    dealt = [history for _ in range(3) for history in turn(floor)]
    dealt[40] |= {"play": "T"}
    whole = survey(tmp_path, *dealt)
    monkeypatch.setattr(surveyed_files, "_BATCH", 2)
    monkeypatch.setattr(cores, "available", lambda: 2)
    shared = survey(tmp_path, *dealt)
    assert (shared.exit_code, shared.stdout, shared.stderr) == (1, whole.stdout, whole.stderr)
    assert "line 41" in shared.stderr
