"""The processes that `serve` runs, and keeping them running."""

import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click
import httpx

from casino.children import Child
from casino.startup import Database

PATIENCE = 10  # seconds that a service gets to finish its work before it is killed
RESTART_PAUSE = 1
# For the metrics' files. They are mapped, so on a full disk a write to one would kill its process.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


class Address(NamedTuple):
    host: str
    port: int
    tls: tuple[Path, Path] | None = None  # the certificate and its key

    @property
    def url(self) -> str:
        """How this machine reaches the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        scheme = "https" if self.tls else "http"
        return (
            f"{scheme}://[{host}]:{self.port}" if ":" in host else f"{scheme}://{host}:{self.port}"
        )


def claim(host: str, port: int) -> Address:
    """Check that we can listen there. granian shares ports, so it would not complain itself."""
    try:
        family, _, _, _, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(place[:2], family=family).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0].lower()
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --port or --host."
        ) from None
    return Address(str(place[0]), port)


def with_tls(address: Address, certificate: Path, key: Path) -> Address:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise click.ClickException(
            f"{certificate} and {key} are not a PEM certificate and its own unencrypted key."
        ) from None
    return address._replace(tls=(certificate.absolute(), key.absolute()))


def web(address: Address) -> list[str]:
    options = {
        "interface": "wsgi",
        "host": address.host,
        "port": address.port,
        "workers": os.environ.get("PITBOOK_WEB_WORKERS") or min(os.cpu_count() or 1, 4),
        "blocking-threads": 4,
        "runtime-mode": "st",
        "backpressure": 2048,  # open connections for each worker; a tablet keeps one or two
        "http": 1,
        "log-level": "error",
        "workers-kill-timeout": PATIENCE // 2,
    }
    if os.environ.get("PITBOOK_LOG") == "json":
        options["log-config"] = Path(__file__).with_name("web-log.json")
    if address.tls:
        options["ssl-certificate"], options["ssl-keyfile"] = address.tls
        options["ssl-protocol-min"] = "tls1.2"
    flags = [f"--{name}={value}" for name, value in options.items()]
    return ["granian", *flags, "--no-ws", "--respawn-failed-workers", "casino.wsgi:application"]


WORKER = ["celery", "--quiet", "--app=casino.jobs", "worker", "--pool=threads"]
WORKER += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
BEAT = ["celery", "--quiet", "--app=casino.jobs", "beat"]


def service(name: str, module: list[str], database: Database) -> Child:
    environment = database.environment() | {"CELERY_SKIP_CHECKS": "1"}
    # Celery's advice to root names an option that `serve` does not have.
    environment.setdefault("PYTHONWARNINGS", "ignore:You're running the worker with superuser")
    # Starting beside our own packages keeps a stray `tables.py` in the user's folder out.
    options: dict[str, object] = {"env": environment, "cwd": Path(__file__).parent.parent}
    options["stdout"] = subprocess.DEVNULL  # logs go to standard error; this gets only chatter
    return Child(name, [sys.executable, "-m", *module], options=options)


def web_service(address: Address, database: Database, metrics: str) -> Child:
    child = service("web server", web(address), database)
    child.options["env"]["PROMETHEUS_MULTIPROC_DIR"] = metrics
    return child


class Stop(BaseException):
    """SIGTERM or Ctrl-C, as an exception, so that every `finally` on the way out runs."""


@contextmanager
def until_stopped() -> Iterator[None]:
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def stop(*_: object) -> None:
        for number in stops:  # a second Ctrl-C must not cut the clean-up short
            signal.signal(number, signal.SIG_IGN)
        raise Stop

    for number in stops:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, stop)
    try:
        yield
    except Stop:
        click.echo("Stopped.", err=True)


@contextmanager
def running(children: list[Child]) -> Iterator[None]:
    try:
        for child in children:
            child.start()
        yield
    finally:
        for child in children:
            child.ask_to_stop()
        for child in children:
            child.wait(PATIENCE)


def wait_until_ready(server: Child, address: Address) -> None:
    while server.is_running:
        try:
            # It is our own child that answers, under a name that its certificate need not have.
            if httpx.get(f"{address.url}/healthz", trust_env=False, verify=False).status_code < 500:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.1)
    raise click.ClickException("The web server stopped as it started. Its own message is above.")


def watch(children: list[Child], database: Database) -> None:
    """Start again whatever dies, for ever."""
    while True:
        time.sleep(RESTART_PAUSE)
        if database.cluster:
            database.cluster.revive()
        for child in children:
            if not child.is_running:
                click.echo(f"The {child.name} stopped. Starting it again.", err=True)
                child.start()
