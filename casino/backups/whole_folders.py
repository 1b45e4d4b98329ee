"""Folders that get their name only once they are whole."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = ".partial-"


@contextmanager
def building(done: Path) -> Iterator[Path]:
    done.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    remove_abandoned(done.parent)
    with TemporaryDirectory(dir=done.parent, prefix=_PREFIX) as name, _locked(Path(name)):
        folder = Path(name) / "backup"
        folder.mkdir(mode=0o700)
        yield folder
        os.sync()
        folder.rename(done)


def remove_abandoned(parent: Path) -> None:
    """Remove the unfinished folders of backups that were killed, whose locks are free."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError), _locked(folder):
            shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
