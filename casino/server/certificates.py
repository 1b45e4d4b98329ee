"""The house's own TLS certificates, and the authority that its devices trust for them.

An authority can sign only for the names and addresses that it was made for, so its key is of no
use against any other site. None is ever replaced: a new name gets a new authority beside the old.
"""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple, Self, cast

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from casino.environment import LOOPBACK_NAMES
from tables.files.atomic import write_whole

FOLDER = "tls"  # in a home, and in a backup
LIFETIME, RENEWED_AFTER = timedelta(days=395), timedelta(days=300)
_SLOW_CLOCK = timedelta(days=2)  # by which a tablet may be behind the server
_AUTHORITY_LASTS = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)
_FOR_SERVERS = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


class Authority(NamedTuple):
    path: Path  # its certificate, which is public. Its key lies beside that.

    @classmethod
    def each_in(cls, folder: Path) -> list[Self]:
        """Return the folder's authorities, the newest first."""
        return [cls(path) for path in sorted(folder.glob("authority-*.crt"), reverse=True)]

    @classmethod
    def make(cls, folder: Path, names: Sequence[str]) -> Self:
        key, number = ec.generate_private_key(ec.SECP256R1()), len(cls.each_in(folder)) + 1
        identifier = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
        subject = _subject(f"Pitbook {identifier.digest[:4].hex().upper()}")
        uses = [False] * 5 + [True, True, False, False]  # signing certificates and their lists
        certificate = (
            _begin(subject, key, *_AUTHORITY_LASTS)
            .issuer_name(subject)
            .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
            .add_extension(x509.KeyUsage(*uses), critical=True)
            .add_extension(_constraints([*names, *LOOPBACK_NAMES]), critical=True)
            .sign(key, hashes.SHA256())
        )
        folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / f"authority-{number:04}.crt"
        write_whole(path.with_suffix(".key"), _key_text(key))
        write_whole(path, _text(certificate), 0o644)
        return cls(path)

    def covers(self, name: str) -> bool:
        limits = _read(self.path).extensions.get_extension_for_class(x509.NameConstraints).value
        return _subtree(name) in (limits.permitted_subtrees or ())

    def issue(self, names: Sequence[str], now: datetime) -> Path:
        """Return a file with a server's certificate and key, made afresh only if that is due."""
        digest = hashlib.sha256(self.path.read_bytes() + " ".join(names).encode()).hexdigest()
        path = self.path.with_name(f"server-{digest[:16]}.pem")
        if path.exists() and not is_due(path, now):
            return path
        stored = pem.load_pem_private_key(self.path.with_suffix(".key").read_bytes(), None)
        signer = cast(ec.EllipticCurvePrivateKey, stored)
        key = ec.generate_private_key(ec.SECP256R1())
        served = x509.SubjectAlternativeName(map(_name, [*names, *LOOPBACK_NAMES]))
        signed_by = x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key())
        certificate = (
            _begin(_subject("Pitbook server"), key, now - _SLOW_CLOCK, now + LIFETIME)
            .issuer_name(_read(self.path).subject)
            .add_extension(served, critical=False)
            .add_extension(signed_by, critical=False)
            .sign(signer, hashes.SHA256())
        )
        write_whole(path, _text(certificate) + _key_text(key))
        return path


def is_due(server_certificate: Path, now: datetime) -> bool:
    """Return whether it needs renewing: it is old, or was made while the clock ran ahead."""
    return not timedelta() <= now - _read(server_certificate).not_valid_before_utc < RENEWED_AFTER


def copy_authorities(source: Path, target: Path) -> None:
    """Copy the authorities between a home and a backup, so that devices trust a restored house."""
    for authority in Authority.each_in(source / FOLDER):
        copy = target / FOLDER / authority.path.name
        if not copy.exists():
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            write_whole(copy.with_suffix(".key"), authority.path.with_suffix(".key").read_text())
            write_whole(copy, authority.path.read_text(), 0o644)


def _constraints(names: Sequence[str]) -> x509.NameConstraints:
    """Limit an authority to these names, so that one for `casino` cannot sign all of .casino."""
    words = [name for name in names if name.isalpha() and name not in LOOPBACK_NAMES]
    domains = [f".{word}" for word in words if not any(n.endswith(f".{word}") for n in names)]
    return x509.NameConstraints(map(_subtree, names), [*map(x509.DNSName, domains)] or None)


def _name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name.strip("[]")))
    except ValueError:
        return x509.DNSName(name)


def _subtree(name: str) -> x509.GeneralName:
    general = _name(name)
    return x509.IPAddress(ip_network(general.value)) if type(general) is x509.IPAddress else general


def _begin(
    subject: x509.Name, key: ec.EllipticCurvePrivateKey, since: datetime, until: datetime
) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(until)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(_FOR_SERVERS, critical=False)
    )


def _subject(name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])


def _read(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificate(path.read_bytes())


def _text(certificate: x509.Certificate) -> str:
    return certificate.public_bytes(pem.Encoding.PEM).decode()


def _key_text(key: ec.EllipticCurvePrivateKey) -> str:
    return key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()).decode()
