"""Starting `pitbook` as a fork of a process that has imported it all, which saves a second."""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path


class Forked:
    """A forked process, with as much of `subprocess.Popen` as is asked of it."""

    def __init__(self, pid, report=None):
        """`report` is the pipe that its exit code comes by. Our own child needs none."""
        self.pid, self.returncode, self._report = pid, None, report

    def poll(self):
        if self.returncode is not None:
            return self.returncode
        if self._report is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            self.returncode = os.waitstatus_to_exitcode(status) if pid else None
        elif select.select([self._report], [], [], 0)[0]:
            with self._report:
                self.returncode = int(self._report.readline())
        return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(f"process {self.pid}", timeout)
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkServer:
    """Our end of `fork_server.py`."""

    def __init__(self, environment):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "tests.subprocesses.fork_server", str(theirs.fileno())],
                env=environment,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.PIPE,  # it stops when this is closed
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        if self._process.stdout.readline() != b"Ready\n":
            raise RuntimeError(self._process.communicate()[1].decode())
        atexit.register(self._process.communicate)

    def start(self, arguments, environment, stdin, stdout, stderr):
        reading, writing = os.pipe()
        order = {"command": ["casino", *arguments], "env": environment, "cwd": str(Path.cwd())}
        streams = [each.fileno() for each in (stdin, stdout, stderr)]
        socket.send_fds(self._socket, [json.dumps(order).encode()], [*streams, writing])
        os.close(writing)
        report = os.fdopen(reading, "rb", buffering=0)
        return Forked(int(report.readline()), report)
