"""Child processes that never outlive the one that started them."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from casino.processes.logs import log_status

_PR_SET_PDEATHSIG = 1


@dataclass
class Child:
    name: str
    command: Sequence[str]
    stop_signal: signal.Signals = signal.SIGTERM
    options: dict[str, Any] = field(default_factory=dict)  # for Popen
    process: subprocess.Popen[bytes] | None = None
    has_low_priority: bool = False  # beside the processes that take the cards
    socket: Path | None = None  # a killed child leaves this file behind, and could not bind again

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        """Start it in a session of its own: Ctrl-C reaches only us, and we stop things in order."""
        self._kill_group()
        if self.socket:
            self.socket.unlink(missing_ok=True)
        # The kernel sends this signal when we die, even by kill -9.
        tie = None
        if sys.platform == "linux":
            tie = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(self.stop_signal))
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=tie,
            **self.options,
        )
        if self.has_low_priority:
            lower_priority(self.process.pid)

    def restart(self) -> None:
        log_status(f"The {self.name} stopped. Starting it again.")
        self.start()

    def replace_this_process(self) -> None:
        os.chdir(self.options["cwd"])
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.execve(self.command[0], list(self.command), self.options["env"])

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)

    def wait(self, timeout: float) -> None:
        if self.process:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(timeout)
        self._kill_group()

    def _kill_group(self) -> None:
        """End whatever is left of its process group, such as workers that hold the port."""
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


def lower_priority(pid: int) -> None:
    """Lower the priority of a process that has yet to start its threads."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, pid) + 10)
        # Most kernels share the cores among sessions first, and heed a niceness only within one.
        if os.getsid(pid) == pid:
            Path(f"/proc/{pid}/autogroup").write_text("10")
