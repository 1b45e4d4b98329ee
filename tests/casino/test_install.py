"""Pitbook as it arrives on somebody else's machine. These fetch packages, so they are slow."""

import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.pit import nets
from tests.served import ROOT, Served

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed():
    """A folder that anyone may read, with an environment that has only the wheel in it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        # An ordinary user may not be able to read the Python that runs these tests.
        python = shutil.which("python3", path=os.defpath) or sys.executable
        subprocess.run([python, "-m", "venv", "--without-pip", folder / "env"], check=True)
        pip = [sys.executable, "-m", "pip", "--quiet"]
        building = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT]
        subprocess.run([*pip, *building], check=True)
        installing = ["install", "--no-compile", *folder.glob("*.whl")]
        subprocess.run([*pip, "--python", folder / "env/bin/python", *installing], check=True)
        (folder / "bytecode").mkdir()  # of only what is imported, which is a small part
        (folder / "bytecode").chmod(0o777)
        yield folder


@pytest.mark.parametrize("own_postgres", [False, True])
def test_the_wheel_serves_the_demo_for_an_ordinary_user(installed, own_postgres):
    work = Path(tempfile.mkdtemp(dir=installed))
    more = {"HOME": str(work), "PITBOOK_SYSTEM_POSTGRES": "0" if own_postgres else "1"}
    more |= {"PYTHONPATH": "", "PYTHONPYCACHEPREFIX": str(installed / "bytecode")}
    more |= {"PYTHONDONTWRITEBYTECODE": "", "PITBOOK_CACHE": str(work / "cache")}
    more |= {"PITBOOK_JOB_SECONDS": "10"}
    served = Served(work / "home", "--demo", *["--demo-tables=1"] * own_postgres, **more)
    served.command[0], served.options["cwd"] = installed / "env/bin/pitbook", work
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.chown(work, nobody.pw_uid, nobody.pw_gid)
        served.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    with served:
        assert nets(served.table(0).deal("Ah 6d Ks")) == {1: "150.00"}
        swedish = served.table(0).get("tables/BJ1/", headers={"Accept-Language": "sv"}).json()
        assert swedish["next"]["prompt"] != served.table(0).state()["next"]["prompt"]
        assert "Stanna" in served.http.get("/table/").text
        for page in ("/admin/login/", "/api/docs/"):
            files = re.findall(r'"(/static/[^"]+)"', served.http.get(page).text)
            assert {served.http.get(file).status_code for file in files} == {200}
    if own_postgres:
        assert list(work.glob("cache/postgresql-*/bin/postgres"))
