"""The figure by which an installer knows that a certificate is the house's own."""

import hashlib
import ssl
from pathlib import Path


def fingerprint(certificate: Path) -> str:
    """Return its SHA-256 digest, written as a tablet's settings show it."""
    der = ssl.PEM_cert_to_DER_cert(certificate.read_text(encoding="ascii"))
    return hashlib.sha256(der).digest().hex(" ").upper()
