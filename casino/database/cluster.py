"""The embedded database: a private PostgreSQL cluster in the home, on loopback only."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
from click import ClickException
from psycopg import sql

from casino.database import programs
from casino.home import Home
from casino.processes.children import Child
from tables.files.atomic import write_whole

OWNER = "pitbook_owner"  # the cluster's superuser
RUNTIME = "pitbook"
NAME = "pitbook"
TIMEOUT = 120  # seconds for it to stop, or for another command to have started it


class Cluster:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.data = home.path / "postgres"
        self.log = home.path / "postgres.log"
        self._port_file = home.path / "postgres.port"
        self._server: Child | None = None

    @property
    def exists(self) -> bool:
        return self.data.exists()

    def url(self, role: str, database: str = NAME) -> str:
        password = self.home.secret(f"{role}.password")
        return f"postgresql://{role}:{password}@127.0.0.1:{self._port()}/{database}"

    @contextmanager
    def running(self) -> Iterator[bool]:
        """Have the cluster up, and yield whether it is we who run it."""
        with self.home.lock("postgres") as ours:
            if not ours:
                self._wait_until_up(NAME)
                yield False
                return
            try:
                self._start()
                yield True
            finally:
                if self._server:
                    self._server.ask_to_stop()
                    self._server.wait(TIMEOUT)

    def restart_if_dead(self) -> None:
        """Start the server again if we run it and it has died."""
        if self._server and not self._server.is_running:
            self._stop_leftovers()
            self._server.restart()

    def _start(self) -> None:
        if not self.exists:
            self._create()
        self._stop_leftovers()
        write_whole(self._port_file, str(_free_port(self._port())))
        folder = programs.find(int((self.data / "PG_VERSION").read_text()))
        path, options = self._as_its_owner(self.data)
        settings = {
            "port": self._port(),
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "max_slot_wal_keep_size": "2GB",  # for an archive that has stopped taking it
        }
        command = [str(folder / "postgres"), "-D", path]
        command += [f"--{name}={value}" for name, value in settings.items()]
        log = os.open(self.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        # To PostgreSQL, SIGINT is "finish up now"; on SIGTERM it waits for its clients.
        self._server = Child(
            "database", command, signal.SIGINT, options | {"stdout": log, "stderr": log}
        )
        self._server.start()
        self._wait_until_up("postgres")
        self._create_role_and_database()

    def _create(self) -> None:
        """Run initdb under a temporary name, so that a half-made cluster is never started."""
        folder = programs.find(None)
        fresh = self.data.with_suffix(".new")
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir(mode=0o700)
        chown_for_postgres(fresh)
        path, options = self._as_its_owner(fresh)
        password, feed = os.pipe()
        os.write(feed, self.home.secret(f"{OWNER}.password").encode())
        os.close(feed)
        if "user" in options:
            os.fchown(password, options["user"], -1)
        command = [str(folder / "initdb"), "-D", path, "-U", OWNER, "--pwfile=/dev/stdin"]
        command += ["--auth=scram-sha-256", "--data-checksums", "--encoding=UTF8", "--locale=C"]
        try:
            done = subprocess.run(command, stdin=password, capture_output=True, **options)
        except OSError as error:
            raise ClickException(f"Cannot run {command[0]}: {error.strerror}.") from None
        finally:
            os.close(password)
        if done.returncode:
            raise ClickException(f"initdb failed: {done.stderr.decode(errors='replace')}")
        fresh.rename(self.data)

    def _as_its_owner(self, folder: Path) -> tuple[str, dict[str, Any]]:
        """Return the path by which a PostgreSQL program reaches a folder, and Popen's options."""
        options: dict[str, Any] = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
        if os.geteuid() != 0:
            return str(folder), options
        # PostgreSQL will not run as root, and no other user can walk down to a home under
        # /root. An open descriptor lets it in without loosening any folder on the way.
        status = folder.stat()
        descriptor = os.open(folder, os.O_RDONLY)
        options |= {"user": status.st_uid, "group": status.st_gid, "extra_groups": []}
        return f"/proc/self/fd/{descriptor}/.", options | {"pass_fds": [descriptor]}

    def _stop_leftovers(self) -> None:
        """Stop what a killed run left behind. Holding the lock, we know it is nobody else's."""
        remains = [
            process
            for process in psutil.process_iter(["name", "cwd"])
            if process.info["name"] == "postgres"
            and process.info["cwd"] == str(self.data.resolve())
        ]
        for process in remains:
            with suppress(psutil.Error):
                process.send_signal(signal.SIGQUIT)
        deadline = time.monotonic() + TIMEOUT
        while any(map(_is_alive, remains)):
            if time.monotonic() > deadline:
                raise ClickException(f"An old PostgreSQL in {self.data} will not stop.")
            time.sleep(0.05)
        # PostgreSQL would take a zombie, or a stranger with the old pid, for a running server.
        (self.data / "postmaster.pid").unlink(missing_ok=True)

    def _port(self) -> int:
        return int(self._port_file.read_text()) if self._port_file.exists() else 0

    def _wait_until_up(self, database: str) -> None:
        deadline = time.monotonic() + TIMEOUT
        while self._server.is_running if self._server else time.monotonic() < deadline:
            if self._port():
                with suppress(psycopg.OperationalError):
                    psycopg.connect(self.url(OWNER, database), connect_timeout=2).close()
                    return
            time.sleep(0.05)
        raise ClickException(f"PostgreSQL did not start. Its log is {self.log}.")

    def _create_role_and_database(self) -> None:
        with psycopg.connect(self.url(OWNER, "postgres"), autocommit=True) as owner:
            if not owner.execute("SELECT FROM pg_roles WHERE rolname = %s", [RUNTIME]).rowcount:
                create = sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}")
                password = self.home.secret(f"{RUNTIME}.password")
                owner.execute(create.format(sql.Identifier(RUNTIME), password))
            if not owner.execute("SELECT FROM pg_database WHERE datname = %s", [NAME]).rowcount:
                owner.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(NAME)))


def chown_for_postgres(folder: Path) -> None:
    """Give a folder to the user that PostgreSQL will run as, since it will not run as root."""
    if os.geteuid() == 0:
        user = _unprivileged_user()
        for path in (folder, *folder.rglob("*")):
            os.chown(path, user.pw_uid, user.pw_gid)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _unprivileged_user() -> pwd.struct_passwd:
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
