"""The command lines of the web server, the worker and beat."""

import os
import subprocess
import sys
from pathlib import Path

from casino.environment import Environment
from casino.processes.children import Child
from casino.server.address import Address
from casino.startup import Database

TIMEOUT = 10  # seconds that a service gets to finish its work before it is killed
# For the metrics' files. They are mapped, so on a full disk a write to one would kill its process.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def _public(address: Address) -> dict[str, object]:
    options: dict[str, object] = {"host": address.host, "port": address.port}
    if address.tls:
        options["ssl-certificate"], options["ssl-keyfile"] = address.tls
        options["ssl-protocol-min"] = "tls1.2"
    return options


def _wsgi(threads: int) -> dict[str, object]:
    return {"interface": "wsgi", "blocking-threads": threads}


def _workers() -> int:
    return Environment().web_workers or min(os.cpu_count() or 1, 4)


def _granian(application: str, workers: int, own: dict[str, object]) -> list[str]:
    options = own | {
        "workers": workers,
        "runtime-mode": "st",
        "backpressure": 2048,  # open connections for each worker; a tablet keeps one or two
        "http": 1,
        "log-level": "error",
        "workers-kill-timeout": TIMEOUT // 2,
    }
    if Environment().logs_json:
        options["log-config"] = Path(__file__).with_name("web-log.json")
    flags = [f"--{name}={value}" for name, value in options.items()]
    return ["granian", *flags, "--no-ws", "--respawn-failed-workers", f"{application}:application"]


WORKER = ["celery", "--quiet", "--app=casino.celery", "worker", "--pool=threads"]
WORKER += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
BEAT = ["celery", "--quiet", "--app=casino.celery", "beat"]


def service(name: str, module: list[str], database: Database) -> Child:
    environment = database.environment() | {"CELERY_SKIP_CHECKS": "1"}
    # Celery's advice to root names an option that `serve` does not have.
    environment.setdefault("PYTHONWARNINGS", "ignore:You're running the worker with superuser")
    # Starting beside our own packages keeps out any `tables.py` in the user's folder.
    options: dict[str, object] = {"env": environment, "cwd": Path(__file__).parents[2]}
    options["stdout"] = subprocess.DEVNULL  # logs go to standard error; this gets only chatter
    return Child(name, [sys.executable, "-m", *module], options=options)


def web_services(address: Address, database: Database, folder: str) -> list[Child]:
    """Return the web servers, the public port's first. `folder` must be private."""
    socket = f"{folder}/office.socket"
    public = _granian("casino.server.front", _workers(), _public(address) | {"interface": "asginl"})
    front = service("web server", public, database)
    behind = _granian("casino.server.office", max(1, _workers() // 2), {"uds": socket} | _wsgi(8))
    office = service("back office's server", behind, database)
    office.has_low_priority, office.socket = True, Path(socket)
    for child in (front, office):
        child.options["env"]["PROMETHEUS_MULTIPROC_DIR"] = folder
    servers = [front, office]
    if address.http_port:
        plain = _public(Address(address.host, address.http_port)) | _wsgi(2)
        servers.append(
            service("plain HTTP server", _granian("casino.server.plain_http", 1, plain), database)
        )
        servers[-1].has_low_priority = True
        del servers[-1].options["env"]["DATABASE_URL"]
    for child in servers:
        child.options["env"] |= {
            "PITBOOK_OFFICE_SOCKET": socket,
            "PITBOOK_ALLOWED_HOSTS": " ".join(address.names),
            "PITBOOK_SERVED_TLS_PORT": str(address.port) if address.tls else "",
            "PITBOOK_SERVED_HTTP_PORT": str(address.http_port or ""),
            "PITBOOK_SERVED_AUTHORITY": str(address.authority or ""),
        }
    return servers
