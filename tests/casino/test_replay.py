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
    assert replay(tmp_path, SAMPLE.read_text().encode("utf-16")).exit_code == 2


def test_an_id_cannot_drive_the_terminal(tmp_path):
    done = replay(tmp_path, LINES[0].replace("blackjack", "\\u001b[2J"))
    assert "\\x1b[2J: seat 1 +150.00" in done.output
