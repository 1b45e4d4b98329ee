import json

import pytest
from click.testing import CliRunner

from casino.cli import pitbook
from tests import served

SAMPLE = served.ROOT / "docs/sample.jsonl"
LINES = SAMPLE.read_text().splitlines()


def replay(tmp_path, content, *flags):
    path = tmp_path / "rounds.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return CliRunner().invoke(pitbook, ["replay", str(path), *flags])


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


@pytest.mark.parametrize("nothing", ["", "\ufeff\r\n \r\n"])
def test_an_empty_history_is_said_to_have_checked_nothing(tmp_path, nothing):
    done = replay(tmp_path, nothing)
    assert (done.exit_code, "is empty, so no round" in done.stderr) == (0, True)


def test_a_bet_that_may_be_a_thousand_keeps_its_result_with_a_warning(tmp_path):
    line = '{"rules": "las-vegas", "bets": {"1": "%s"}, "play": "Ah 6d Ks ??"}'
    doubtful, clean = (replay(tmp_path, line % bet) for bet in ("1.000", "1.00"))
    assert (doubtful.exit_code, doubtful.stdout, clean.stderr) == (0, clean.stdout, "")
    assert "line 1" in doubtful.stderr
    assert "1.000 is read as 1. If it means 1000" in doubtful.stderr


def test_an_id_cannot_drive_the_terminal(tmp_path):
    done = replay(tmp_path, LINES[0].replace("blackjack", "\\u001b[2J"))
    assert "\\x1b[2J: seat 1 +150.00" in done.output


def test_a_letter_that_the_terminal_lacks_is_spelt_out(tmp_path):
    history = LINES[0].replace("blackjack", "kväll")
    done = served.pitbook(tmp_path, "replay", "-", input=history, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.split(":")[0]) == (0, "kv\\xe4ll")
