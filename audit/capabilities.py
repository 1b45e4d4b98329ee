"""Finding the parts of each capability, which is a folder of this package, by their file names."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

import audit

PACKAGES = [f"audit.{found.name}" for found in iter_modules(audit.__path__) if found.ispkg]


def modules(name: str) -> Iterator[ModuleType]:
    """Import the module of this name from each capability that has one."""
    for package in PACKAGES:
        if find_spec(f"{package}.{name}"):
            yield import_module(f"{package}.{name}")
