"""Free text that events refer to."""

import secrets

from django.db import models

from tables.records.envelope import salted_digest


class Note(models.Model):
    """A reason, a claim or a remark. The trail holds only its digest, so it can be erased."""

    digest = models.CharField(primary_key=True, max_length=64)
    salt = models.CharField(max_length=32)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text

    @classmethod
    def keep(cls, text: str) -> str:
        """Store a text, and return the digest for an event to hold."""
        note = cls(salt=secrets.token_hex(16), text=text)
        note.digest = note.true_digest()
        note.save(force_insert=True)
        return note.digest

    def true_digest(self) -> str:
        return salted_digest(self.salt, self.text.encode())
