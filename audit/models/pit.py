"""The search tables of what is going on in the pit now."""

from django.db import models


class Tray(models.Model):
    """What has moved an open shift's tray, other than its hands. A closed shift has no row."""

    shift = models.BigIntegerField(primary_key=True)
    table = models.TextField()
    opener = models.BigIntegerField(null=True)  # null while nobody can know the tray's level
    moved = models.BigIntegerField()  # into the tray, by slips and buy-ins, or as a count found
    adjustments = models.BigIntegerField()
    fills = models.BigIntegerField()
    buy_ins = models.BigIntegerField()
    # At a counted table: the win up to its last count in the shift, and when that was.
    estimated_win = models.BigIntegerField(null=True)
    counted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Tray of shift {self.shift}"


class DealerCall(models.Model):
    """A call for help, or an incident that a dealer has logged."""

    HELP = "help"

    id = models.TextField(primary_key=True)  # the table, and the seq of its event
    table = models.TextField()
    shift = models.BigIntegerField(null=True)
    about = models.TextField()  # HELP, or the kind of incident
    time = models.DateTimeField(db_index=True)  # when the server got it
    tapped = models.DateTimeField(null=True)  # by the tablet's clock
    is_waiting = models.BooleanField()  # for help, unless it was withdrawn or its shift has closed

    class Meta:
        indexes = [
            models.Index(fields=["table"], condition=models.Q(is_waiting=True), name="call_waiting")
        ]

    def __str__(self) -> str:
        return self.id
