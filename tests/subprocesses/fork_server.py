"""Imports Pitbook once, and then forks a process for each command that a test asks for.

A fork has its own environment, streams and settings, and runs the command's own `main`. The
services of a forked `serve` are forked too, before it has done anything that they could inherit.
"""

import atexit
import ctypes
import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import warnings
from importlib import import_module
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import django
from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from audit import capabilities
from casino import cli
from casino.processes import children
from tests.subprocesses.forked import Forked

SERVICES = 4  # the two web servers, the worker and beat. Any other, or a restart, is not forked
LIBRARIES = ["granian.cli", "uvloop", "httpcore", "celery.bin.celery", "celery.apps.beat"]
LIBRARIES += ["celery.apps.worker", "celery.worker.consumer", "celery.worker.components"]
OURS = ["casino.demo.seed", "casino.database.schema", "tables.odds.calculator"]


def import_everything():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "casino.settings", "OPENBLAS_NUM_THREADS": "1"}
    os.environ |= {"DATABASE_URL": "postgresql://set-in-each-fork.invalid/"}
    with TemporaryDirectory() as os.environ["PROMETHEUS_MULTIPROC_DIR"]:
        django.setup()
        reverse("admin:index")
        MigrationLoader(None)
        for name in (*LIBRARIES, *OURS, *(f"casino.commands.{each}" for each in cli.COMMANDS)):
            import_module(name)
        list(capabilities.modules("tasks"))
    gc.freeze()


def read_settings_at_setup():
    """Have Django read its settings from the environment again, when a new process would."""
    set_up = django.setup

    def setup(*arguments, **options):
        django.setup = set_up
        for name, value in runpy.run_path(sys.modules["casino.settings"].__file__).items():
            if name.isupper() and not name.startswith("_"):
                setattr(settings, name, value)
        connections.settings = connections.configure_settings(settings.DATABASES)
        for each in connections.all(initialized_only=True):
            del connections[each.alias]
        set_up(*arguments, **options)

    django.setup = setup


def next_order(orders):
    """Fork for each order, and return it in the fork. Here, exit when the tests have ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([orders, sys.stdin], [], [])[0]:
        message, (*streams, report), *_ = socket.recv_fds(orders, 2**20, 4)
        if not os.fork():
            orders.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
                os.close(stream)
            fork_and_report(report)
            return json.loads(message)
        for each in (*streams, report):
            os.close(each)
    os._exit(0)


def fork_and_report(report):
    """Return in a fork. This process stays to write its id, and then its exit code."""
    if pid := os.fork():
        try:
            os.write(report, b"%d\n" % pid)
            os.write(report, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(report)


def fork_services():
    """Fork the processes that `serve` will start. Return its order in each, and None here."""
    spares = []
    for _ in range(SERVICES):
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            for pipe in (writing, *(pipe for _, pipe in spares)):
                os.close(pipe)
            return wait_as_a_service(reading)
        os.close(reading)
        spares.append((pid, writing))

    def start(command, **options):
        is_plain_http = "DATABASE_URL" not in options["env"]  # which has settings of its own
        if not spares or is_plain_http or command[:2] != [sys.executable, "-m"]:
            return subprocess.Popen(command, **options)
        pid, pipe = spares.pop()
        with os.fdopen(pipe, "w") as orders:
            order = {"command": command[2:], "env": options["env"], "cwd": str(options["cwd"])}
            json.dump(order, orders)
        return Forked(pid)

    children.subprocess = SimpleNamespace(**vars(subprocess) | {"Popen": start})
    return None


def wait_as_a_service(pipe):
    """Stand as `Child.start` would leave this process, and return its order when that comes."""
    os.setsid()
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(children._PR_SET_PDEATHSIG, int(signal.SIGTERM))
    for number in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), number)
    with os.fdopen(pipe) as orders:
        return json.loads(orders.read() or os._exit(0))


def run(command, env, cwd):
    """Do as `python -m` would in a new process."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    if rule := env.get("PYTHONWARNINGS"):
        warnings.filterwarnings(*rule.split(":")[:2])
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)


def end_quickly():
    """Exit, once the threads and the other exit handlers are done, with the modules left whole."""
    if isinstance(exit_code, int):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)


if __name__ == "__main__":
    exit_code = None
    atexit.register(end_quickly)
    import_everything()
    read_settings_at_setup()
    print("Ready", flush=True)
    order = next_order(socket.socket(fileno=int(sys.argv[1])))
    if order["command"][1:2] == ["serve"]:
        order = fork_services() or order
    try:
        run(**order)
    except SystemExit as ending:
        exit_code = ending.code or 0
        raise
