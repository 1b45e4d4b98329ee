"""Copying the seals into a backup, and out of one."""

import shutil
from pathlib import Path

from click import ClickException

from tables.files.atomic import write_whole

KEY = "signing-key"


def require_key() -> None:
    from audit.integrity.seals.folder import Folder
    from audit.models import Segment

    ours = Folder.ours()
    if Segment.objects.exists() and not ours.signer():
        raise ClickException(
            f"The house's seals are not in {ours.path}. Mount their disk, or check PITBOOK_HOME "
            "and PITBOOK_SEALS."
        )


def copy(into: Path) -> str:
    """Copy the files that have changed. Return the private key, for the caller to write last.

    It has to come before the database, so that no checkpoint in a backup is ahead of that.
    """
    from audit.integrity.seals import sealer
    from audit.integrity.seals.folder import Folder

    ours = Folder.ours()
    _copy_changed(ours.path, into, "epoch-*/*")  # the bulk of it, while sealing goes on
    with sealer.exclusively():
        for pattern in ("epoch-*/*", "keys.txt", "epochs.json", "checkpoint"):
            _copy_changed(ours.path, into, pattern)
        return (ours.path / KEY).read_text(encoding="utf-8") if ours.signer() else ""


def write_key(key: str, into: Path) -> None:
    if key:
        into.mkdir(exist_ok=True)
        write_whole(into / KEY, key)


def _copy_changed(source: Path, target: Path, pattern: str) -> None:
    for path in source.glob(pattern):
        copied = target / path.relative_to(source)
        if not copied.exists() or _stamp(copied) != _stamp(path):
            copied.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, new := target / ".new")
            new.replace(copied)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def check_place(seals: Path, keep: bool) -> None:
    if any(seals.glob("*")) and not keep:
        raise ClickException(
            f"{seals} holds a house's seals. For a rehearsal, give another PITBOOK_HOME. If that "
            "house has stopped and lost its database, add --keep-seals."
        )


def put_back(copied: Path, seals: Path) -> None:
    if copied.exists() and not any(seals.glob("*")):
        shutil.copytree(copied, seals, dirs_exist_ok=True)
        (seals / KEY).chmod(0o600)
