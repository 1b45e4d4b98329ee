import doctest
import re
from importlib import import_module

from tests.served import ROOT

PAGE = ROOT / "docs/python.md"


def test_the_examples_of_the_python_interface_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_every_name_that_is_listed_as_public_exists():
    rows = re.findall(r"^\| `(\w+)` \| (.+) \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(rows) > 10
    for module, names in rows:
        found = dir(import_module(f"tables.blackjack.{module}"))
        assert set(re.findall(r"\w+", names)) <= set(found), module
