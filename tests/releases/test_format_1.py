"""A house that the first release stored. It must open in every later one, so never remake it."""

import json

import pytest

from tests.served import ROOT, pitbook

FROZEN = ROOT / "tests/data/format-1"
RECKON = """
import json
from audit.shifts import reconciling
from tables.floor import states
print(json.dumps({shift: reconciling.latest(shift).figures for shift in (1, 2, 3)}))
print(*states.current("BJ1").open_round.round.entries)
"""


@pytest.mark.slow
def test_it_migrates_verifies_and_replays_to_the_same_figures(tmp_path):
    for command in (["restore", FROZEN / "backup"], ["rebuild"], ["verify", "--replay"]):
        done = pitbook(tmp_path, *command)
        assert done.returncode == 0, done.stdout + done.stderr
    figures, open_round = pitbook(
        tmp_path, "shell", "--no-imports", "-c", RECKON
    ).stdout.splitlines()
    for shift, frozen in json.loads((FROZEN / "figures.json").read_text()).items():
        assert {name: json.loads(figures)[shift][name] for name in frozen} == frozen
    assert open_round == "8h Ad 8s Kc"


def test_its_bundle_holds(tmp_path):
    keys = FROZEN / "backup/seals/keys.txt"
    done = pitbook(tmp_path, "verify", FROZEN / "bundle.json", "--key", keys)
    assert done.returncode == 0
    assert "Seat 1/pairs, pairs 10.00: same-colour, net 120.00 EUR" in done.stdout
