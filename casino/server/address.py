"""Where the web server listens, and under which names."""

import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from casino.environment import host_name, is_loopback

_VIRTUAL = ("docker", "br-", "veth", "virbr", "podman", "cni")  # networks that no tablet is on


class Address(NamedTuple):
    host: str
    port: int
    names: tuple[str, ...] = ()  # besides loopback's. Tablets are given the first.
    tls: tuple[Path, Path] | None = None  # the certificate and its key
    authority: Path | None = None  # if that is the house's own certificate
    http_port: int | None = None  # where plain HTTP only redirects to TLS

    @property
    def url(self) -> str:
        """The address at which this machine reaches the server."""
        return self.url_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def url_at(self, name: str) -> str:
        return f"{'https' if self.tls else 'http'}://{host_name(name)}:{self.port}"


def resolve(host: str) -> str:
    try:
        return str(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0][4][0])
    except (OSError, UnicodeError):
        raise click.ClickException(f"Cannot listen on {host}: no such host is known.") from None


def require_free_port(host: str, port: int, flag: str) -> None:
    """Check that we can listen there. granian shares ports, so it would not complain itself."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0].lower()
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with {flag} or --host."
        ) from None


def addresses_behind(host: str) -> list[str]:
    """Return the addresses at which another machine reaches a server that listens on `host`."""
    if not ip_address(host).is_unspecified:
        return [] if is_loopback(host) else [*filter(None, [host_name(host)])]
    families = (socket.AF_INET, socket.AF_INET6) if ":" in host else (socket.AF_INET,)
    found = [
        ip_address(each.address)
        for interface, own in psutil.net_if_addrs().items()
        for each in own
        if each.family in families and not interface.startswith(_VIRTUAL)
    ]
    found.sort(key=lambda each: (each.version, each.is_link_local))
    usable = [a for a in found if not (a.is_loopback or (a.version == 6 and a.is_link_local))]
    return [*filter(None, (host_name(str(each)) for each in usable))]


def machine_names() -> list[str]:
    name = socket.gethostname()
    return [*filter(None, map(host_name, (name, f"{name.partition('.')[0]}.local")))]


def names_in(path: Path) -> list[str]:
    """Return the host names that a certificate lists, leaving out wildcards."""
    with suppress(x509.ExtensionNotFound):
        stated = _first_in(path).extensions.get_extension_for_class(x509.SubjectAlternativeName)
        return [*filter(None, (host_name(str(each.value)) for each in stated.value))]
    return []


def check_certificate(path: Path, key: Path) -> None:
    """Refuse a certificate that granian cannot serve. OpenSSL itself takes more kinds."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, key, password="")
    except ssl.SSLError:
        raise click.ClickException(
            f"{path} and {key} are not a PEM certificate and its own unencrypted key."
        ) from None
    certificate = _first_in(path)
    if certificate.version is not x509.Version.v3:
        raise click.ClickException(
            f"{path} is an X.509 version 1 certificate, which cannot be served. Issue it again "
            "as version 3, with a subjectAltName."
        )
    match certificate.public_key():
        case rsa.RSAPublicKey(key_size=2048 | 3072 | 4096) | ed25519.Ed25519PublicKey():
            pass
        case ec.EllipticCurvePublicKey(curve=ec.SECP256R1() | ec.SECP384R1()):
            pass
        case _:
            raise click.ClickException(
                f"The key of {path} is of a kind that cannot be served. Use P-256, P-384, "
                "Ed25519, or RSA of 2048, 3072 or 4096 bits."
            )


def _first_in(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificates(path.read_bytes())[0]
