"""The data folder: the embedded database, the secrets, and by default the seals and the dumps."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs
from click import ClickException

from casino.environment import Environment
from tables.files.atomic import write_whole


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def find(cls, demo: bool = False) -> Self:
        usual = platformdirs.user_data_path("pitbook-demo" if demo else "pitbook")
        return cls(Environment().home or usual)

    @property
    def demo_file(self) -> Path:
        return self.path / "demo.json"

    @property
    def seals(self) -> Path:
        return Environment().seals or self.path / "seals"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ClickException(f"Cannot make {self.path}: {error.strerror}.") from None
        if not os.access(self.path, os.R_OK | os.W_OK | os.X_OK):
            raise ClickException(f"This user may not write to {self.path}.")

    def secret(self, name: str) -> str:
        """Return a random secret, which is made when it is first asked for."""
        path = self.path / name
        with self.lock("secrets", wait=True):
            if not path.exists():
                write_whole(path, secrets.token_hex(32))
        return path.read_text(encoding="ascii").strip()

    @contextmanager
    def lock(self, name: str, wait: bool = False) -> Iterator[bool]:
        """Yield whether we hold the lock. The kernel frees it however this process ends."""
        with (self.path / f"{name}.lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            except BlockingIOError:
                held = False
            else:
                held = True
            yield held
