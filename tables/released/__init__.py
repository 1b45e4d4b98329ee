"""Keeping every name of an earlier release importable from where it was.

`moves.py` says where each has gone, and the import hook here leads there with a
`DeprecationWarning`. Pitbook's own code uses none of the old names.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from tables.released.moves import MOVES

_NAMES_LOST: dict[str, list[str]] = defaultdict(list)  # by module
for _old in MOVES:
    _module, _, _name = _old.partition(":")
    _NAMES_LOST[_module] += [_name] if _name else []
_unpatched: dict[str, list[object]] = defaultdict(list)  # what a new place had before each patch


def _warn(old: str, new: str) -> None:
    said = f"{old} has moved to {new}".replace(":", ".")
    warnings.warn(said, DeprecationWarning, stacklevel=3)


def _put(place: str, value: object) -> None:
    module, _, name = place.partition(":")
    setattr(import_module(module), name, value)


class _OldModule(ModuleType):
    """A module that is gone, or that has lost some of its names."""

    def _new_place(self, name: str) -> str | None:
        if moved := MOVES.get(f"{self.__name__}:{name}"):
            return moved
        module = MOVES.get(self.__name__)
        is_there = module and not name.startswith("__") and hasattr(import_module(module), name)
        return f"{module}:{name}" if is_there else None

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if (place := self._new_place(name)) is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        _warn(f"{self.__name__}:{name}", place)
        return resolve_name(place)

    def __setattr__(self, name: str, value: object) -> None:
        # Whoever patches a name means the code that uses it, and that is in the new place.
        place = None if isinstance(value, ModuleType) else self._new_place(name)
        if place is None:
            return super().__setattr__(name, value)
        _unpatched[place].append(resolve_name(place))
        return _put(place, value)

    def __delattr__(self, name: str) -> None:
        # A patch ends by deleting the name, since it was never in this module's own dictionary.
        place = self._new_place(name)
        if place is None or not _unpatched[place]:
            return super().__delattr__(name)
        return _put(place, _unpatched[place].pop())

    def __dir__(self) -> list[str]:
        moved = [name for name in _NAMES_LOST[self.__name__] if "." not in name]
        along = dir(import_module(MOVES[self.__name__])) if self.__name__ in MOVES else []
        return sorted({*super().__dir__(), *moved, *along})


class _OldMethod:
    def __init__(self, old: str) -> None:
        self.old = old

    def __get__(self, instance: object, owner: type) -> Any:
        _warn(self.old, MOVES[self.old])
        return resolve_name(MOVES[self.old]).__get__(instance, owner)


class _Loader(Loader):
    def __init__(self, real: Loader | None) -> None:
        self.real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)  # tracebacks and `importlib.resources` ask it for files

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if self.real:
            self.real.exec_module(module)
        else:
            _warn(name, MOVES[name])
        for owner, _, method in (each.rpartition(".") for each in _NAMES_LOST[name]):
            if owner:
                setattr(getattr(module, owner), method, _OldMethod(f"{name}:{owner}.{method}"))
        module.__class__ = _OldModule


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVES:
            had_modules = any(old.startswith(f"{name}.") for old in MOVES)
            return ModuleSpec(name, _Loader(None), is_package=had_modules)
        spec = PathFinder.find_spec(name, path) if name in _NAMES_LOST else None
        if spec:
            spec.loader = _Loader(spec.loader)
        return spec


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
