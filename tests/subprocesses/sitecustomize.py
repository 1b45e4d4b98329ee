"""Python runs this first in each process that `tests.served.environment` starts.

It spares them work that is slow on purpose, or that another has just done.
`tests/casino/test_install.py` runs without it.
"""

import hashlib
import os
import sys
from importlib.machinery import PathFinder
from pathlib import Path

import argon2

_Parameters = argon2.Parameters
_LEAST_WORK = {"time_cost": 1, "memory_cost": 8, "parallelism": 1}


def _keep_priority(*arguments):
    """At their low priority, the back office and the worker would starve beside other tests."""
    raise PermissionError


def _worked_out_once(work_out):
    """Each new worker would spend seconds on the same house edges, so a run keeps them in files."""

    def edge(calculator):
        game = repr((calculator.rules, [*calculator.shoe.items()]))
        kept = Path(os.environ["KEPT_EDGES"]) / f"edge-{hashlib.sha256(game.encode()).hexdigest()}"
        if not kept.exists():
            new = kept.with_suffix(f".{os.urandom(8).hex()}")
            new.write_text(repr(float(work_out(calculator))))
            new.replace(kept)
        return float(kept.read_text())

    return edge


class _CalculatorFinder:
    """Changes the calculator as it is imported, since most processes never import it."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "tables.odds.calculator":
            return None
        spec = PathFinder.find_spec(name, path, target)
        load = spec.loader.exec_module

        def exec_module(module):
            load(module)
            module.Calculator.edge = _worked_out_once(module.Calculator.edge)

        spec.loader.exec_module = exec_module
        return spec


argon2.Parameters = lambda **asked: _Parameters(**asked | _LEAST_WORK)
os.setpriority = _keep_priority
if os.environ.get("KEPT_EDGES"):
    sys.meta_path.insert(0, _CalculatorFinder)
