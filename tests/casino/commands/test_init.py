import click
import pytest

from casino.commands import init
from tests.served import pitbook


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("dem", "Did you mean EUR?"),
        ("HRK", "Did you mean EUR?"),
        ("XXX", "XXX is not money in any country today"),
        ("XAU", "XAU is not money in any country today"),
    ],
)
def test_a_currency_that_is_not_money_today_is_refused(typed, why):
    with pytest.raises(click.BadParameter, match=why):
        init._currency(typed)


def test_a_currency_with_no_decimals_says_so(capsys):
    assert [init._currency(typed) for typed in ("sek", "HUF")] == ["SEK", "HUF"]
    assert capsys.readouterr().out.startswith("HUF gets no decimals")


@pytest.mark.slow
def test_a_new_house_is_told_its_cash_threshold_in_its_own_currency(tmp_path):
    house = ["--name=Krog", "--currency=SEK", "--time-zone=Europe/Stockholm", "--admin=boss"]
    done = pitbook(tmp_path / "house", "init", *house, "--password=a long password")
    assert (done.returncode, "Krog is set up" in done.stdout) == (0, True)
    assert "identify a patron from 20,000.00 SEK" in done.stdout
    assert "1. Add a supervisor" in done.stdout
