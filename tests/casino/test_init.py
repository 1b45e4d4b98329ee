import pytest

from casino.commands import init
from tests.served import pitbook


@pytest.mark.parametrize(
    ("typed", "warning", "note"),
    [
        ("dem", "Did you mean EUR?", ""),
        ("HRK", "Did you mean EUR?", ""),
        ("XXX", "XXX is not money in any country today", ""),
        ("XAU", "XAU is not money in any country today", ""),
        ("HUF", "", "HUF gets no decimals"),
        ("SEK", "", ""),
    ],
)
def test_a_currency_is_taken_and_what_it_means_is_said(capsys, typed, warning, note):
    assert init._currency(typed) == typed.upper()
    out, err = capsys.readouterr()
    assert (warning in err, note in out) == (True, True)
    assert (bool(err), bool(out)) == (bool(warning), bool(note))


@pytest.mark.slow
def test_a_withdrawn_currency_warns_and_still_sets_the_house_up(tmp_path):
    house = ["--name=Old", "--currency=DEM", "--time-zone=Europe/Berlin", "--admin=boss"]
    done = pitbook(tmp_path / "house", "init", *house, "--password=a long password")
    assert (done.returncode, "Warning: DEM" in done.stderr) == (0, True)
    assert "Old is set up" in done.stdout
    assert "1. Add a supervisor" in done.stdout
