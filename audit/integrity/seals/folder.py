"""The seals' folder: the key, the checkpoints, and the record of any break between epochs."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from django.conf import settings

from audit.integrity.seals.notes import Checkpoint, Signer, Verifier
from tables.files.atomic import write_whole
from tables.records.envelope import Data

_PUBLIC = 0o644
_SIZES_IN_A_LOG = 10_000


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def ours(cls) -> Self:
        return cls(Path(settings.SEALS))

    def _read(self, name: str) -> str:
        try:
            return (self.path / name).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""

    def _write(self, name: str, text: str, mode: int = _PUBLIC) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(self.path / name, text, mode)

    def signer(self) -> Signer | None:
        name, _, seed = self._read("signing-key").partition(" ")
        return Signer(name, bytes.fromhex(seed)) if seed else None

    def verifiers(self) -> list[Verifier]:
        """Return every key that has ever signed here, the newest last."""
        return [Verifier.parse(line) for line in self._read("keys.txt").split()]

    def new_key(self) -> Signer:
        """Sign with a fresh key from now on. The old one's private half is gone for good."""
        old = self.verifiers()
        signer = Signer(
            old[0].name if old else f"pitbook/{secrets.token_hex(8)}", secrets.token_bytes(32)
        )
        self._write("keys.txt", "".join(f"{key}\n" for key in [*old, signer.verifier]))
        self._write("signing-key", f"{signer.name} {signer.seed.hex()}", 0o600)
        return signer

    def breaks(self) -> list[Data]:
        """Return, for each epoch after the first, when and why it began and how much was kept."""
        return list(json.loads(self._read("epochs.json") or "[]"))

    def add_break(self, facts: Data) -> None:
        self._write("epochs.json", json.dumps([*self.breaks(), facts], indent=2) + "\n")

    @property
    def epoch(self) -> int:
        return len(self.breaks()) + 1

    def latest_note(self) -> str:
        return self._read("checkpoint")

    def latest(self) -> Checkpoint | None:
        note = self.latest_note()
        return Checkpoint.open(note, self.verifiers()) if note else None

    def publish(self, note: str, epoch: int, size: int) -> None:
        self._write("checkpoint", note)
        log = self.path / f"epoch-{epoch}" / f"{_log_of(size)}.jsonl"
        log.parent.mkdir(exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"\n{json.dumps(note)}")  # the line break first, in case the last was torn

    def copy_to(self, other: "Folder", size: int) -> None:
        """Give another folder the latest checkpoint, and all else that is public."""
        for name in ("keys.txt", "epochs.json"):
            if self._read(name) != other._read(name):
                other._write(name, self._read(name))
        if other.latest_note() != self.latest_note():
            other.publish(self.latest_note(), self.epoch, size)

    def notes(self, epoch: int, least: int = 0) -> Iterator[str]:
        """Yield an epoch's checkpoints of at least this size, the smallest first."""
        for log in self._logs(epoch):
            if log.stem >= _log_of(least):
                yield from (note for note in _notes_in(log) if not 0 < _size_of(note) < least)

    def notes_down_from(self, epoch: int, most: int) -> Iterator[str]:
        for log in reversed(self._logs(epoch)):
            if log.stem <= _log_of(most):
                yield from reversed(list(_notes_in(log)))

    def _logs(self, epoch: int) -> list[Path]:
        return sorted(self.path.glob(f"epoch-{epoch}/*.jsonl"))


def _log_of(size: int) -> str:
    return f"{size // _SIZES_IN_A_LOG:09}"


def _notes_in(log: Path) -> Iterator[str]:
    for line in log.read_bytes().split(b"\n"):
        with suppress(ValueError):
            yield str(json.loads(line))


def _size_of(note: str) -> int:
    """Return the size that a checkpoint states, or 0, without the slow check of its signature."""
    stated = re.match(r".*\n([0-9]{1,18})\n", note)
    return int(stated[1]) if stated else 0


def origin(signer: Signer, epoch: int) -> str:
    return f"{signer.name}/epoch-{epoch}"


def epoch_of(checkpoint: Checkpoint) -> int:
    number = checkpoint.origin.rpartition("/epoch-")[2]
    return int(number) if number.isdecimal() else 0
