"""Turning the flags of `serve` and `run web` into an address. Off loopback, it always has TLS."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from casino.environment import LOOPBACK_NAMES, Environment, host_name, is_loopback
from casino.home import Home
from casino.processes.logs import log_status
from casino.server import address, certificates
from casino.server.address import Address
from casino.server.certificates import Authority
from tables.files.fingerprints import fingerprint

PORT, OWN_TLS_PORT = 8000, 8443
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PORT = click.IntRange(1, 65535)
_FLAGS = [
    click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the LAN."),
    click.option("--port", type=_PORT, help="[default: 8000, or 8443 with the house's own TLS]"),
    click.option("--http-port", type=_PORT, help="Lead tablets from this plain port to TLS."),
    click.option("--tls-cert", type=_FILE, help="A PEM certificate, in place of the house's own."),
    click.option("--tls-key", type=_FILE, help="Its key."),
]


def flags(command: Callable[..., None]) -> Callable[..., Any]:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


class Listening:
    """The host, ports and certificate that the flags ask for, checked to be usable."""

    def __init__(
        self,
        home: Home,
        host: str,
        port: int | None,
        http_port: int | None,
        tls_cert: Path | None,
        tls_key: Path | None,
    ) -> None:
        given = Environment()
        self.home, self.listed, self.asked_host = home, given.host_names, host
        self.host = address.resolve(host)
        self.tls = (tls_cert.absolute(), tls_key.absolute()) if tls_cert and tls_key else None
        self.has_own_tls = not (self.tls or given.behind_proxy or is_loopback(self.host))
        self.port = port or (OWN_TLS_PORT if self.has_own_tls else PORT)
        self.http_port = http_port or (PORT if self.has_own_tls and not port else None)
        if bool(tls_cert) != bool(tls_key):
            raise click.UsageError("--tls-cert and --tls-key go together.")
        if self.http_port and (self.http_port == self.port or not (self.tls or self.has_own_tls)):
            raise click.UsageError("--http-port goes with TLS on another --port.")
        if given.behind_proxy and not self.listed:
            raise click.ClickException("Name the proxy's host in PITBOOK_ALLOWED_HOSTS.")
        if self.tls:
            address.check_certificate(*self.tls)
        address.require_free_port(self.host, self.port, "--port")
        if self.http_port:
            address.require_free_port(self.host, self.http_port, "--http-port")

    def address(self) -> Address:
        """Return the address to serve now, making or renewing the house's certificate if needed."""
        names = self._names()
        if not self.has_own_tls:
            return Address(self.host, self.port, names, self.tls, None, self.http_port)
        with self.home.lock("tls", wait=True):
            authority = self._authority(names)
            names = tuple(filter(authority.covers, names))
            both = authority.issue(names, datetime.now(UTC))
        return Address(self.host, self.port, names, (both, both), authority.path, self.http_port)

    def is_outdated(self, served: Address) -> bool:
        """Return whether the house's certificate is due, or covers none of today's addresses."""
        if not (served.authority and served.tls):
            return False
        now = set() if self.listed else set(address.addresses_behind(self.host))
        has_moved = bool(now) and now.isdisjoint(served.names)
        return has_moved or certificates.is_due(served.tls[0], datetime.now(UTC))

    def require_port_for_old_tablets(self) -> None:
        """Refuse to strand the taps that an upgraded house's tablets hold at a plain address."""
        from django.db.migrations.recorder import MigrationRecorder

        from tables.models import Device
        from tables.models.tokens import DeviceKind

        if not self.has_own_tls or self.http_port or self._authorities():
            return
        migrated = MigrationRecorder.Migration.objects.latest("applied").applied
        tablets = Device.objects.filter(kind=DeviceKind.TABLET, revoked=False)
        if tablets.filter(last_seen__lt=migrated).exists():
            raise click.ClickException(
                "This house's tablets were paired over plain HTTP, and may hold taps at that "
                "address. Give the port that they use as --http-port, and another as --port."
            )

    def _names(self) -> tuple[str, ...]:
        own = [host_name(self.asked_host), host_name(self.host)]
        if self.listed:
            names = [*self.listed, *own]
        else:
            names = [*(address.names_in(self.tls[0]) if self.tls else ()), *own]
            if not is_loopback(self.host):
                names += address.addresses_behind(self.host) + address.machine_names()
        nameless = (None, "0.0.0.0", "[::]", *LOOPBACK_NAMES)
        return tuple(dict.fromkeys(name for name in names if name and name not in nameless))

    def _authorities(self) -> list[Authority]:
        return Authority.each_in(self.home.path / certificates.FOLDER)

    def _authority(self, names: tuple[str, ...]) -> Authority:
        """Return an authority that covers the listed names or an address, making one if need be."""
        addresses = address.addresses_behind(self.host)
        for each in (known := self._authorities()):
            covers_one = any(map(each.covers, addresses)) or not addresses
            if all(map(each.covers, self.listed)) if self.listed else covers_one:
                return each
        if known:
            log_status("The house has a new name or address. Each device has to trust it again.")
        return Authority.make(self.home.path / certificates.FOLDER, names)


def device_instructions(served: Address) -> str:
    """Return what an installer needs in order to connect a device, if TLS is the house's own."""
    if not served.authority:
        return ""
    url = served.url_at(served.names[0]) if served.names else served.url
    return (
        f"Tablets reach the house at {url}/table/\n"
        f"Each device first has to trust its certificate, as {url}/trust/ explains.\n"
        f"The certificate is {served.authority}, and its SHA-256 fingerprint is\n"
        f"{fingerprint(served.authority)}"
    )
