"""Telling a folder on another disk from the empty mount point that is left when the disk is away.

The home lists the folders that the house has written to, and each of those holds a mark.
"""

import os
from pathlib import Path

import psutil
from click import ClickException
from django.conf import settings

from tables.files.atomic import write_whole

MARK = ".pitbook-folder"
FSTAB = Path("/etc/fstab")


def claim(folder: Path, *, was_used: bool = False, mode: int = 0o700) -> None:
    """Make the folder and mark it, unless it should have its mark already."""
    require_mounted(folder)
    listing = Path(settings.HOME) / "folders.txt"
    known = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
    is_known = folder.as_uri() in known
    if not (folder / MARK).exists():
        if is_known or was_used:
            raise ClickException(
                f"{folder} is not the folder that the house has written to before. Mount its "
                f"disk. If it is a new one on purpose, make the empty file {folder / MARK}."
            )
        folder.mkdir(mode=mode, parents=True, exist_ok=True)
        write_whole(folder / MARK, "", 0o644)
    if not is_known:
        with listing.open("a", encoding="utf-8") as file:
            file.write(f"{folder.as_uri()}\n")


def require_mounted(folder: Path) -> None:
    """Refuse a folder on a disk that the machine should have mounted, even at its first use."""
    lines = FSTAB.read_text(errors="replace").splitlines() if FSTAB.exists() else []
    entries = [line.partition("#")[0].split() for line in lines]
    points = {each[1].replace(r"\040", " ") for each in entries if each[1:]} - {"/"}
    for point in {os.path.realpath(each) for each in points if each.startswith("/")}:
        if folder.resolve().is_relative_to(point) and point not in _mounted():
            raise ClickException(f"{folder} is on the disk {point}, which is not mounted.")


def _mounted() -> set[str]:
    return {each.mountpoint for each in psutil.disk_partitions(all=True)}
