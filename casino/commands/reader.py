"""`pitbook reader`: a bridge from a serial port or standard input to a table."""

import hashlib
import os
import re
import select
import ssl
import sys
import threading
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import httpx
import platformdirs
import serial

from casino.environment import is_loopback
from casino.home import Home
from casino.reader.bridge import Sender, Spool
from casino.reader.codes import Break, codes_in, with_repeats_marked

STALL = 2.0  # seconds of silence in the middle of a code, after which it counts as cut
SETTLE = 0.1  # seconds that a line has to be quiet, to be between two codes


@click.command()
@click.option("--url", required=True, help="The server, such as https://pitbook:8443.")
@click.option("--table", required=True, help="The table's code.")
@click.option("--token", required=True, envvar="PITBOOK_READER_TOKEN", show_envvar=True)
@click.option("--port", help="A serial port, such as /dev/ttyUSB0.  [default: standard input]")
@click.option("--baud", default=9600, show_default=True, type=click.IntRange(1))
@click.option("--spool", "folder", type=click.Path(path_type=Path), help="Where cards wait.")
@click.option("--ca", type=click.Path(exists=True), help="The house's own certificate, to trust.")
def reader(
    url: str,
    table: str,
    token: str,
    port: str | None,
    baud: int,
    folder: Path | None,
    ca: str | None,
) -> None:
    """Post each line that a card reader sends, as a code of the table's code map."""
    server = re.fullmatch(r"(https?)://(\[[^\s/]+]|[^\s/:]+)(:[0-9]+)?/?", url)
    if not server:
        raise click.BadParameter("Write it like https://pitbook:8443.", param_hint="--url")
    if server[1] == "http" and not is_loopback(server[2]):
        raise click.BadParameter(
            "Plain HTTP would show the token and the hole cards to the network. Use https://.",
            param_hint="--url",
        )
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise click.BadParameter("This is not a token.", param_hint="--token")
    route = f"/api/v1/tables/{table.upper()}/"
    address = url.rstrip("/") + route
    home = Home(folder or _usual_spool(address, f"http://{server[2]}", route))
    home.create()
    greeting = f"Listening. Cards wait in {home.path}."
    try:
        http = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {token.strip()}"},
            verify=ssl.create_default_context(cafile=ca),
            trust_env=False,
        )
        chunks = _from_port(_opened(port, baud), greeting) if port else _from_stdin(greeting)
    except (OSError, ValueError, httpx.InvalidURL) as error:
        raise click.ClickException(str(error)) from None
    with home.lock("bridge") as ours, http:
        if not ours:
            raise click.ClickException(f"Another bridge is using {home.path}.")
        spool = Spool(home.path)
        failures: list[OSError] = []
        reading = threading.Thread(target=_read, args=(chunks, spool, failures), daemon=True)
        reading.start()
        Sender(http, spool).run(reading)
    if failures:
        raise click.ClickException(f"A card could not be kept, so reading stopped: {failures[0]}")


def _usual_spool(address: str, plain_host: str, route: str) -> Path:
    """Return the folder for an address. One that was begun over plain HTTP, on any port, goes on.

    A new address is refused while cards wait for another, since they may be this very table's.
    """
    spools = platformdirs.user_state_path("pitbook-reader")
    begun = {path.name for path in spools.glob("*")}
    ports = range(2**16 if address.startswith("https") else 0)
    plain = (f"{plain_host}{f':{port}' if port else ''}{route}" for port in ports)
    names = (hashlib.sha256(each.encode()).hexdigest()[:16] for each in chain([address], plain))
    own = next(names)
    if found := own if own in begun else next(filter(begun.__contains__, names), None):
        return spools / found
    if waiting := next(spools.glob("*/[0-9]*.json"), None):
        raise click.ClickException(
            f"Cards that were read for another address wait in {waiting.parent}. If they are this "
            f"table's, give that folder as --spool to send them. If not, give {spools / own}."
        )
    return spools / own


def _from_stdin(greeting: str) -> Iterator[bytes | Break]:
    click.echo(greeting, err=True)
    while chunk := os.read(sys.stdin.fileno(), 4096):
        yield chunk
        if os.name == "posix" and not select.select([sys.stdin], [], [], SETTLE)[0]:
            yield Break.PAUSE


def _opened(port: str, baud: int) -> serial.Serial:
    return serial.Serial(port, baud, exclusive=True, timeout=SETTLE)


def _from_port(port: serial.Serial, greeting: str) -> Iterator[bytes | Break]:
    while True:
        try:
            if not port.is_open:
                port.open()
            time.sleep(SETTLE)
            if port.in_waiting:
                yield Break.JOINED_LATE
            click.echo(greeting, err=True)
            heard = time.monotonic()
            while True:
                if chunk := port.read(port.in_waiting or 1):
                    yield chunk
                    heard = time.monotonic()
                else:
                    yield Break.SILENCE if time.monotonic() - heard > STALL else Break.PAUSE
        except OSError:
            if port.is_open:
                click.echo("The reader is unplugged. Waiting for it.", err=True)
                port.close()
                yield Break.UNPLUGGED
            greeting = "The reader is back."
            time.sleep(1)


def _read(chunks: Iterator[bytes | Break], spool: Spool, failures: list[OSError]) -> None:
    try:
        for code, is_repeat in with_repeats_marked(codes_in(chunks)):
            spool.add(code, is_repeat)
    except OSError as error:
        failures.append(error)
