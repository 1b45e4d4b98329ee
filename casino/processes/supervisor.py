"""Keeping the processes of `serve` running, and stopping them in order."""

import itertools
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import httpx

from casino.database.safety import Unreachable
from casino.processes.children import Child
from casino.processes.logs import log_status
from casino.processes.services import TIMEOUT, web_services
from casino.server.address import Address
from casino.server.listening import Listening, device_instructions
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
        log_status("Stopped.")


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
            child.wait(TIMEOUT)


class WebServers:
    """The web servers, which are restarted with a new certificate when the house's is outdated."""

    def __init__(self, listening: Listening, database: Database, folder: str) -> None:
        listening.require_port_for_old_tablets()
        self._listening, self._database, self._folder = listening, database, folder
        self.address = listening.address()
        self.children = web_services(self.address, database, folder)

    def wait_until_ready(self) -> None:
        # It is our own child that answers, under a name that its certificate need not have.
        urls = [f"{self.address.url}/healthz", f"{self.address.url}/api/v1/"]  # the back office
        plain = self.address.http_port and Address(self.address.host, self.address.http_port).url
        while self.children[0].is_running:
            try:
                for url in [*urls, plain] if plain and self.children[-1].is_running else urls:
                    httpx.get(url, headers={"Host": "localhost"}, trust_env=False, verify=False)
            except httpx.TransportError:
                time.sleep(0.1)
            else:
                self._print_instructions()
                return
        raise click.ClickException("The web server stopped as it started. Its message is above.")

    def keep_current(self) -> None:
        try:
            if not self._listening.is_outdated(self.address):
                return
            self.address = self._listening.address()
        except OSError as error:  # dealing goes on, with the certificate that is loaded
            log_status(f"The house's certificate cannot be renewed: {error}")
            return
        renewed = web_services(self.address, self._database, self._folder)
        for child, new in zip(self.children, renewed, strict=True):
            child.command, child.options = new.command, new.options
            child.ask_to_stop()
        log_status("The house's certificate is renewed.")
        self._print_instructions()

    def _print_instructions(self) -> None:
        if text := device_instructions(self.address):
            log_status(text)


def watch(children: list[Child], web: WebServers, database: Database) -> None:
    """Start again whatever dies, for as long as the database is safe to run on."""
    for turn in itertools.count():
        time.sleep(RESTART_PAUSE)
        if database.cluster:
            database.cluster.restart_if_dead()
        for child in children:
            if not child.is_running:
                child.restart()
        if turn % TURNS_BETWEEN_CHECKS == 0:
            web.keep_current()
            with suppress(Unreachable):  # a database that is away takes no entry
                database.require_safety()
