"""The search tables of patrons' play and money. Like the others, they follow the trail."""

from typing import Any

from django.db import models

from tables.models import Patron


def _patron(*, null: bool = False) -> Any:
    """Return a column for the patron whom an event names, who may have been merged since."""
    return models.ForeignKey(
        Patron, models.DO_NOTHING, related_name="+", db_constraint=False, null=null
    )


class Visit(models.Model):
    """One patron's unbroken stay at one table. Its totals are those of its stakes."""

    id = models.TextField(primary_key=True)  # the table, and the seq of the event that began it
    patron: Patron = _patron()
    table = models.TextField()
    gaming_day = models.DateField(db_index=True)
    opened = models.DateTimeField()
    closed = models.DateTimeField(null=True)
    rounds = models.PositiveIntegerField(default=0)
    bets = models.PositiveIntegerField(default=0)
    first_bets = models.BigIntegerField(default=0)
    largest = models.BigIntegerField(default=0)
    wagered = models.BigIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    expected = models.FloatField(default=0)
    expected_on_sides = models.FloatField(default=0)
    buy_ins = models.BigIntegerField(default=0)
    taken_away = models.BigIntegerField(null=True)
    # At a counted table it has no stakes, but the table's game and a supervisor's estimates.
    game = models.TextField(default="", db_default="")
    estimates = models.JSONField(default=list, db_default=[])

    patron_id: int

    class Meta:
        indexes = [
            models.Index(fields=["table"], condition=models.Q(closed=None), name="visit_open")
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_unrated(self) -> bool:
        """Whether it is at a counted table, and no supervisor has given an average bet."""
        return bool(self.game) and not self.estimates


class Sitting(models.Model):
    """A visit's time on one seat. It has the rounds that began from `first_seq` to `end_seq`."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="sittings")
    table = models.TextField()
    seat = models.PositiveSmallIntegerField()
    spot = models.TextField()
    excluded = models.BooleanField()
    first_seq = models.BigIntegerField()
    end_seq = models.BigIntegerField()
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True)

    STILL_THERE = 2**62  # as `end_seq`

    class Meta:
        indexes = [
            models.Index(fields=["table", "end_seq"], name="sitting_at_table"),
            models.Index(
                fields=["ended"], condition=models.Q(excluded=True), name="sitting_excluded"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table}, seat {self.seat}, from event {self.first_seq}"


class Stake(models.Model):
    """What a visit had on one seat in one round."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="stakes")
    round = models.TextField(db_index=True)
    seat = models.PositiveSmallIntegerField()
    spot = models.TextField()
    first_bet = models.BigIntegerField(null=True)  # unless the seat was void, or is still in play
    wagered = models.BigIntegerField()
    net = models.BigIntegerField()  # the patron's, with adjustments and disputes
    expected = models.FloatField()  # the house's, on the first bet
    expected_on_sides = models.FloatField()

    def __str__(self) -> str:
        return f"{self.round}, seat {self.seat}"


class Payment(models.Model):
    """A buy-in of any kind, or cash that repays a marker, or chips that are cashed."""

    id = models.TextField(primary_key=True)  # the stream and seq of its event
    patron: Patron | None = _patron(null=True)
    visit = models.ForeignKey(Visit, models.SET_NULL, null=True, related_name="payments")
    is_named = models.BooleanField(default=False)  # by a supervisor, whoever had the seat
    stream = models.TextField()  # of the place where the money moved
    seq = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    spot = models.TextField()
    kind = models.TextField()
    amount = models.BigIntegerField()
    time = models.DateTimeField()
    changed = models.DateTimeField(db_index=True)  # when it was entered, amended or named
    gaming_day = models.DateField(db_index=True)

    patron_id: int | None

    class Meta:
        indexes = [models.Index(fields=["stream", "time"], name="payment_at_table")]

    def __str__(self) -> str:
        return self.id


class Loan(models.Model):
    """A numbered marker."""

    number = models.BigIntegerField(primary_key=True)
    patron: Patron = _patron()
    table = models.TextField()
    issued = models.DateTimeField()
    amount = models.BigIntegerField()
    owed = models.BigIntegerField(db_index=True)
    at_cage = models.BooleanField()

    def __str__(self) -> str:
        return f"Marker {self.number}"


class CashCase(models.Model):
    id = models.BigIntegerField(primary_key=True)  # the seq of the event that opened it
    patron: Patron | None = _patron(null=True)
    table = models.TextField(default="", db_default="")  # if nobody was named for the payments
    gaming_day = models.DateField(db_index=True)
    direction = models.TextField()
    amount = models.BigIntegerField()  # when it opened
    closed = models.DateTimeField(null=True, db_index=True)
    reference = models.TextField(blank=True)  # the digest of a note

    patron_id: int | None

    def __str__(self) -> str:
        return f"Cash case {self.id}"
