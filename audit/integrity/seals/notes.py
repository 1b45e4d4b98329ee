"""C2SP signed notes with Ed25519, and the tlog-checkpoint that one carries."""

import base64
import binascii
import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_ED25519 = b"\x01"
_SIGNATURE = re.compile(r"\u2014 ([^\s+]+) (\S+)")
_CHECKPOINT = re.compile(r"([^\n]+)\n(0|[1-9][0-9]{0,18})\n([^\n]+)\n((?:[^\n]+\n)*)")
# An extension line. With it under the signature, a bundle cannot pass for one of format 1.
_SIGNS_CONTENTS = "bundles list their contents"


class BadSeal(Exception):
    pass


def encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def decoded(text: str) -> bytes:
    """Decode base64 strictly, so that a seal has only one spelling."""
    try:
        data = base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        data = None
    if data is None or encoded(data) != text:
        raise BadSeal("some base64 in it is malformed")
    return data


class Verifier(NamedTuple):
    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = text.strip().split("+", 2)
        key = decoded(parts[2]) if len(parts) == 3 else b""
        verifier = cls(parts[0], key[1:])
        if len(key) != 33 or str(verifier) != text.strip():
            raise BadSeal("it is not an Ed25519 verifier key")
        return verifier

    @property
    def id(self) -> bytes:
        return hashlib.sha256(self.name.encode() + b"\n" + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{encoded(_ED25519 + self.public)}"


class Signer(NamedTuple):
    name: str
    seed: bytes

    @property
    def verifier(self) -> Verifier:
        key = Ed25519PrivateKey.from_private_bytes(self.seed)
        return Verifier(self.name, key.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        signature = Ed25519PrivateKey.from_private_bytes(self.seed).sign(text.encode())
        return f"{text}\n\u2014 {self.name} {encoded(self.verifier.id + signature)}\n"


def verified_text(note: str, verifiers: Iterable[Verifier]) -> str:
    """Return the note's text if one of these keys signed it. Other signatures are ignored."""
    text, _, signatures = note.rpartition("\n\n")
    lines = [_SIGNATURE.fullmatch(line) for line in signatures.removesuffix("\n").split("\n")]
    if not (text and note.endswith("\n") and all(lines)):
        raise BadSeal("it is not a signed note")
    known, signed = {(key.name, key.id): key for key in verifiers}, False
    for name, data in ((line[1], decoded(line[2])) for line in lines if line):
        if key := known.get((name, data[:4])):
            try:
                message = f"{text}\n".encode(errors="replace")
                Ed25519PublicKey.from_public_bytes(key.public).verify(data[4:], message)
            except InvalidSignature:
                raise BadSeal("its signature is false") from None
            signed = True
    if not signed:
        raise BadSeal("none of the trusted keys signed it")
    return f"{text}\n"


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes
    signs_contents: bool = True  # whether every bundle that holds it has a signed list

    @classmethod
    def open(cls, note: str, verifiers: Iterable[Verifier]) -> Self:
        parts = _CHECKPOINT.fullmatch(verified_text(note, verifiers))
        if not parts:
            raise BadSeal("it is not a checkpoint")
        return cls(
            parts[1], int(parts[2]), decoded(parts[3]), _SIGNS_CONTENTS in parts[4].split("\n")
        )

    def __str__(self) -> str:
        return f"{self.origin}\n{self.size}\n{encoded(self.root)}\n{_SIGNS_CONTENTS}\n"
