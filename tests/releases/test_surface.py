"""The first promise: what a release offered keeps working in every later one."""

import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from unittest import mock

import pytest

from tables.released.moves import MOVES
from tests.releases import surface
from tests.served import ROOT


@pytest.mark.parametrize("part", sorted(surface.PARTS.keys() - {"python_names"}))
def test_nothing_is_gone(release, part):
    offered = release.surface()[part]
    assert len(offered) > 5
    assert sorted(set(offered) - set(surface.PARTS[part]())) == []


def still_takes(old, new):
    """Whether every call that fitted the old parameters fits the new ones."""

    def by_place(parameters):
        return [p.rstrip("=") for p in parameters if not p.startswith(("/", "**"))]

    def needed(parameters):
        return {p.lstrip("/") for p in parameters if not re.search(r"^\*|=$", p)}

    names = {p.strip("/=") for p in new}
    return (
        by_place(new)[: len(by_place(old))] == by_place(old)
        and all(p.strip("/=") in names for p in old)
        and needed(new) <= needed(old)
    )


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ("a b=", "a b= c= /d=", True),
        ("a /b", "a b=", True),
        ("a b", "b a", False),
        ("a b", "a c", False),
        ("a b=", "a b", False),
        ("a b", "a /b", False),
        ("a", "a b", False),
        ("a /b=", "a", False),
        ("a **more", "a", False),
    ],
)
def test_parameters_may_only_be_added_and_with_a_default(old, new, holds):
    assert still_takes(old.split(), new.split()) is holds


def loss_of(line):
    name, is_callable, old = line.removesuffix(")").partition("(")
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        return f"{name}: {error}"
    new = surface.parameters(value) if is_callable else []
    return None if still_takes(re.findall(r"[^ ,]+", old), new) else f"{line} now takes {new}"


def test_every_function_and_class_is_where_it_was_with_the_same_parameters(release):
    names = release.surface()["python_names"]
    assert len(names) > 1000
    surface.import_everything()
    losses = [loss for loss in map(loss_of, names) if loss]
    assert losses == [], "Add each move to tables/released/moves.py. See docs/extending.md."


@pytest.mark.parametrize("old", [old for old in MOVES if ":" in old])
def test_a_name_that_moved_is_the_new_one_and_says_so(old):
    module, _, name = old.partition(":")
    owner, _, last = name.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{owner}")
    with pytest.warns(DeprecationWarning, match=MOVES[old].replace(":", ".")) as said:
        value = getattr(owner, last)
    assert said[-1].filename == __file__
    assert "." in name or value is pkgutil.resolve_name(MOVES[old])


def test_a_script_is_told_which_of_its_lines_to_change():
    script = (
        "import tables.blackjack.mends\nfrom tables.floor.dealt import Dealt\nprint(Dealt.__name__)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout == "RecordedRound\n"
    assert "<string>:1: DeprecationWarning: tables.blackjack.mends has moved to" in done.stderr
    assert "<string>:2: DeprecationWarning: tables.floor.dealt.Dealt has moved to" in done.stderr


def test_a_name_that_never_was_is_an_error_and_a_patch_reaches_the_new_place(monkeypatch):
    old, new = import_module("audit.following"), import_module("audit.search.indexing")
    assert not hasattr(old, "no_such_name")
    monkeypatch.setattr(old, "BATCH", 7)
    assert new.BATCH == 7
    monkeypatch.undo()
    assert new.BATCH == old.BATCH > 7
    with pytest.deprecated_call(), mock.patch.object(old, "BATCH", 5):
        with mock.patch.object(old, "BATCH", 6):
            assert new.BATCH == 6
        assert new.BATCH == 5
    assert new.BATCH > 7


def test_importing_everything_from_a_module_brings_what_has_left_it():
    names = {}
    with pytest.deprecated_call():
        exec("from tables.floor.setup import *", names)
    assert {"Setup", "table_data"} <= names.keys()


@pytest.mark.slow
def test_pitbooks_own_code_uses_no_old_name():
    walk = (
        "import django; django.setup(); import tests.releases.surface as s; s.import_everything()"
    )
    command = [sys.executable, "-Walways::DeprecationWarning", "-c", walk]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert "has moved to" not in done.stderr
