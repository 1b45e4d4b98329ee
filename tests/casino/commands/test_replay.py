import json

import pytest
from click.testing import CliRunner

from casino.cli import pitbook
from tests import served

SAMPLE = served.ROOT / "docs/sample.jsonl"
LINES = SAMPLE.read_text().splitlines()


def replay(tmp_path, content, *flags, command="replay"):
    path = tmp_path / "rounds.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return CliRunner().invoke(pitbook, [command, str(path), *flags])


def test_the_sample_holds_and_needs_no_home(tmp_path):
    done = served.pitbook(tmp_path / "nowhere", "replay", SAMPLE, "--json")
    first = json.loads(done.stdout.splitlines()[0])
    assert (done.returncode, first) == (
        0,
        {"id": "blackjack", "net": {"1": "150.00"}, "error": None},
    )
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + "\r\n".join(LINES), "\n\n  \n".join(LINES) + "\n\n", "\r".join(LINES)],
    ids=["windows", "blank-lines", "old-mac"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    clean = replay(tmp_path, SAMPLE.read_bytes())
    assert (replay(tmp_path, saved).output, clean.exit_code) == (clean.output, 0)


def test_letter_case_does_not_matter(tmp_path):
    assert replay(tmp_path, SAMPLE.read_text().upper()).exit_code == 0


@pytest.mark.parametrize("bad", [b"{oops", b"caf\xe9", b"x" * 100_000])
def test_a_bad_line_is_named_and_the_rest_still_run(tmp_path, bad):
    done = replay(tmp_path, b"\n".join([LINES[0].encode(), bad, LINES[1].encode()]), "--json")
    rounds = [json.loads(line) for line in done.output.splitlines()]
    assert done.exit_code == 1
    assert [each["id"] for each in rounds] == ["blackjack", None, "insured"]
    assert "line 2" in rounds[1]["error"]


def test_a_file_that_cannot_be_read_exits_with_2(tmp_path):
    assert CliRunner().invoke(pitbook, ["replay", str(tmp_path / "gone")]).exit_code == 2
    assert replay(tmp_path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\0").exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_history_from_excel_or_notepad_reads_like_a_clean_one(tmp_path, encoding):
    text = SAMPLE.read_text().replace('"blackjack"', '"kväll"')
    clean = replay(tmp_path, text).output
    assert (replay(tmp_path, text.encode(encoding)).output, "kväll" in clean) == (clean, True)


@pytest.mark.parametrize("command", ["replay", "survey"])
@pytest.mark.parametrize("nothing", ["", "\ufeff\r\n \r\n"])
def test_a_file_with_no_rounds_exits_with_2(tmp_path, command, nothing):
    done = replay(tmp_path, nothing, command=command)
    assert (done.exit_code, "it has no rounds" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["replay", "survey"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, None),
        ({"payout": {"1": "999"}}, "no part 'payout'"),
        ({"patron": {"1": "P17"}}, "Did you mean 'patrons'?"),
        ({"blackjack_pays": "6:5"}, "is a rule, so it belongs inside 'rules'"),
        ({"bets": {"1": "1.000"}}, "1.000 could mean 1 or 1000"),
        ({"net": {"1": "15.000"}}, "15.000 could mean 15 or 15000"),
        ({"play": "6 6 5 ?? double=5.000 9 T T"}, "5.000 could mean"),
        ({"engine": "my own"}, "no engine 'my own'"),
    ],
)
def test_what_could_be_misread_fails_the_round(tmp_path, command, change, cause):
    round = {"table": "A", "shoe": "1", "rules": "las-vegas", "bets": {"1": 10}, "play": "A 6 K ??"}
    done = replay(tmp_path, json.dumps(round | change), command=command)
    assert (done.exit_code, (cause or "") in done.output) == (1 if cause else 0, True)


def test_an_id_cannot_drive_the_terminal(tmp_path):
    done = replay(tmp_path, LINES[0].replace("blackjack", "\\u001b[2J"))
    assert "\\x1b[2J: seat 1 +150.00" in done.output


def test_a_letter_that_the_terminal_lacks_is_spelt_out(tmp_path):
    history = LINES[0].replace("blackjack", "kväll")
    done = served.pitbook(tmp_path, "replay", "-", input=history, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.split(":")[0]) == (0, "kv\\xe4ll")
