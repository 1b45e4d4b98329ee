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
        """Count before checking, or many guesses sent at once would all be checked."""
        cls.objects.filter(until__lte=now).delete()
        row, _ = cls.objects.select_for_update().get_or_create(key=key, defaults={"until": now})
        if row.guesses >= GUESSES:
            raise LockedOut(ceil((row.until - now).total_seconds()))
        row.guesses += 1
        row.until = now + LOCKED_FOR
        row.save()

    @classmethod
    def forgive(cls, key: str) -> None:
        cls.objects.filter(key=key).delete()
