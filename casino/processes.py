"""The command lines of the web server, the worker and beat."""

import os
import subprocess
import sys
from pathlib import Path

from casino.address import Address
from casino.children import Child
from casino.startup import Database

PATIENCE = 10  # seconds that a service gets to finish its work before it is killed
# For the metrics' files. They are mapped, so on a full disk a write to one would kill its process.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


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
