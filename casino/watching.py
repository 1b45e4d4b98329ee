"""Keeping the processes of `serve` running, and stopping them in order."""

import itertools
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import httpx

from casino.address import Address
from casino.children import Child
from casino.database.safety import Unreachable
from casino.logs import tell
from casino.processes import PATIENCE
from casino.startup import Database

RESTART_PAUSE = 1
TURNS_BETWEEN_CHECKS = 5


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
        tell("Stopped.")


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
            httpx.get(f"{address.url}/healthz", trust_env=False, verify=False)
            httpx.get(f"{address.url}/api/v1/", trust_env=False, verify=False)  # the back office
        except httpx.TransportError:
            time.sleep(0.1)
        else:
            return
    raise click.ClickException("The web server stopped as it started. Its own message is above.")


def watch(children: list[Child], database: Database) -> None:
    """Start again whatever dies, for as long as the database is safe to run on."""
    for turn in itertools.count():
        time.sleep(RESTART_PAUSE)
        if database.cluster:
            database.cluster.revive()
        for child in children:
            if not child.is_running:
                child.restart()
        if turn % TURNS_BETWEEN_CHECKS == 0:
            with suppress(Unreachable):  # a database that is away takes no entry
                database.require_safety()
