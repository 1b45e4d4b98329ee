"""Where the web server listens."""

import socket
import ssl
from pathlib import Path
from typing import NamedTuple

import click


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
    _check_kind(certificate)
    return address._replace(tls=(certificate.absolute(), key.absolute()))


def _check_kind(path: Path) -> None:
    """OpenSSL takes more kinds of certificate than the web server's own library does."""
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

    certificate = x509.load_pem_x509_certificates(path.read_bytes())[0]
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
