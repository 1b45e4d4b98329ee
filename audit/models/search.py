"""The search tables. They follow the trail, can be rebuilt from it, and decide nothing."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

QUARTER = 15 * 60  # seconds


class Cursor(models.Model):
    """How far into a stream the search tables have got."""

    stream = models.TextField(primary_key=True)
    seq = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.stream} at {self.seq}"


class Shift(models.Model):
    """A shift, as the lists and reports find it. A training table's shifts have no row."""

    id = models.BigIntegerField(_("Shift"), primary_key=True)
    table = models.TextField(_("Table"))
    gaming_day = models.DateField(_("Gaming day"), db_index=True)
    opened = models.DateTimeField(_("Opened"))
    closed = models.DateTimeField(null=True)
    # A report is due until one covers the stream up to here.
    last_fact = models.BigIntegerField(null=True)
    maybe_due = models.BooleanField(default=True, db_default=True)  # the sweep looks at no other
    is_timed = models.BooleanField(default=False, db_default=False)  # it has its hours and stints
    has_drop = models.BooleanField(default=False)
    rounds = models.PositiveIntegerField(_("Rounds"), default=0)
    game = models.TextField(default="", db_default="")  # of a counted table
    hand_win = models.BigIntegerField(default=0, null=True)  # a counted table has none
    # The hand win again, by the start of each quarter of an hour in which rounds began (Unix time).
    quarters = models.JSONField(default=dict, db_default={})
    unreviewed = models.PositiveIntegerField(default=0, db_default=0)
    reviewed = models.BooleanField(default=False, db_default=False)  # any of its acts
    not_accepted = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = _("shift")
        verbose_name_plural = _("shifts")
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(maybe_due=True), name="shift_due"),
            models.Index(fields=["id"], condition=models.Q(is_timed=False), name="shift_untimed"),
            # The inbox asks for these every few seconds.
            models.Index(fields=["table"], condition=models.Q(closed=None), name="shift_open"),
            models.Index(fields=["id"], condition=models.Q(unreviewed__gt=0), name="shift_review"),
            models.Index(fields=["id"], condition=models.Q(has_drop=False), name="shift_no_drop"),
        ]

    def __str__(self) -> str:
        return f"{self.table}, shift {self.id}"


class Slip(models.Model):
    number = models.BigIntegerField(primary_key=True)
    table = models.TextField()
    shift = models.BigIntegerField()
    type = models.TextField()
    total = models.BigIntegerField()
    issued = models.DateTimeField()
    status = models.TextField(default="waiting", db_index=True)

    def __str__(self) -> str:
        return f"Slip {self.number}"


class Duty(models.Model):
    """Someone has signed in at a table, or had a part in one of its rounds, at some time."""

    table = models.TextField()
    dealer = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "dealer"], name="one_duty")]

    def __str__(self) -> str:
        return f"Dealer {self.dealer} at {self.table}"


class Round(models.Model):
    id = models.TextField("round", primary_key=True)
    table = models.TextField()
    shift = models.BigIntegerField(db_index=True)
    first_seq = models.BigIntegerField()
    last_seq = models.BigIntegerField()
    began = models.DateTimeField(db_index=True)
    dealers = ArrayField(models.BigIntegerField(), default=list)
    seats = ArrayField(models.SmallIntegerField(), default=list)
    bets = ArrayField(models.TextField(), default=list)  # each "address:amount", corrected ones too
    amounts = ArrayField(models.BigIntegerField(), default=list)  # quicker, with no seat to go by
    happened = ArrayField(models.TextField(), default=list)
    status = models.TextField(default="open")
    hand_win = models.BigIntegerField(default=0)
    # As they stand, in MessagePack. A row that release 1 made has none until it is rebuilt.
    payouts = models.BinaryField(null=True)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        ordering = ["-began"]
        indexes = [
            models.Index(fields=["table", "began"], name="round_at_table"),
            models.Index(fields=["table", "first_seq"], name="round_in_stream"),
        ]

    def __str__(self) -> str:
        return self.id
