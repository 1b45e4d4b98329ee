"""Counting wrong guesses at a short secret."""

from datetime import datetime, timedelta
from math import ceil

from django.db import models, transaction
from django.utils.translation import gettext as _

GUESSES = 5
LOCKED_FOR = timedelta(minutes=5)


class LockedOut(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds

    def __str__(self) -> str:
        return _("Too many wrong tries. Try again in {seconds} seconds.").format(
            seconds=self.seconds
        )


class Lockout(models.Model):
    """Recent guesses at one secret from one place, kept here so that all servers share them."""

    key = models.TextField(primary_key=True)
    guesses = models.PositiveIntegerField(default=0)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.key

    @classmethod
    @transaction.atomic
    def count_guess(cls, key: str, now: datetime) -> None:
        """Count a guess, or raise LockedOut. Call it first, so that parallel guesses all count."""
        row = cls._locked_row(key, now)
        if row.guesses >= GUESSES:
            raise LockedOut(ceil((row.until - now).total_seconds()))
        row._count(now + LOCKED_FOR)

    @classmethod
    @transaction.atomic
    def count_in_a_row(cls, key: str, now: datetime, pause: timedelta) -> int:
        """Count a failure without locking. Return how many have come with no `pause` between."""
        return cls._locked_row(key, now)._count(now + pause)

    @classmethod
    def _locked_row(cls, key: str, now: datetime) -> "Lockout":
        cls.objects.filter(until__lte=now).delete()
        return cls.objects.select_for_update().get_or_create(key=key, defaults={"until": now})[0]

    def _count(self, until: datetime) -> int:
        self.guesses, self.until = self.guesses + 1, until
        self.save()
        return self.guesses

    @classmethod
    def forgive(cls, key: str) -> None:
        cls.objects.filter(key=key).delete()
