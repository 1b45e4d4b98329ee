import json
import subprocess

import pytest

from casino.database import programs
from tests.forms import submit
from tests.served import Served, pitbook


@pytest.mark.slow
def test_the_command_exports_and_erases_and_a_dump_then_lacks_the_name(tmp_path):
    home = tmp_path / "home"
    with Served(home, "--demo", "--demo-tables=1") as served:

        def dump():
            command = [programs.find(None) / "pg_dump", served.keys["database_url"]]
            return subprocess.check_output(command, text=True)

        held = json.loads(pitbook(home, "person", "export", "--patron", "r-1001").stdout)
        assert (held["details"][0]["name"], len(held["visits"])) == (
            "Weekday regular",
            6,
        )  # half at AR1
        erase = "person", "erase", "--patron", "R-1001"
        assert "keeps these records until" in pitbook(home, *erase, "--yes").stderr
        submit(served.office("manager"), "/admin/tables/policy/1/change/", retention_years="0")
        assert pitbook(home, *erase, input="n\n").returncode == 1
        assert "Weekday regular" in dump()
        assert pitbook(home, *erase, input="y\n").returncode == 0
        after = dump()
        assert not any(trace in after for trace in ("Weekday regular", "R-1001"))
        assert pitbook(home, "verify", "--replay").returncode == 0
        assert "Nobody has" in pitbook(home, *erase, "--yes").stderr
