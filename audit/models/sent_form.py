"""The forms that have been acted on lately."""

from django.db import models


class SentForm(models.Model):
    """A form that has been sent, so that a second click can be told from the first."""

    digest = models.CharField(primary_key=True, max_length=64)
    sent = models.DateTimeField(auto_now_add=True, db_index=True)
    led_to = models.TextField(blank=True)  # empty if it did nothing, and may be sent again

    def __str__(self) -> str:
        return self.digest
