"""Closed shifts' totals, in forms that add up quickly. They can be rebuilt from the trail."""

from django.db import models

from tables.models import Table


class OfShift(models.Model):
    """The base of a shift's totals, with the columns that `Period.shifts` filters by."""

    shift = models.BigIntegerField(db_index=True)
    table = models.ForeignKey(Table, models.DO_NOTHING, related_name="+", db_constraint=False)
    gaming_day = models.DateField(db_index=True)
    opened = models.DateTimeField()

    table_id: str

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} of shift {self.shift}"


class KindTotal(OfShift):
    """What the shift's latest report states for one kind of bet."""

    kind = models.TextField()
    wagered = models.BigIntegerField()
    hand_win = models.BigIntegerField()


class SideBetTotal(OfShift):
    """One side bet's figures. They come from a replay, since older reports do not state them."""

    spot = models.TextField()
    wagered = models.BigIntegerField()
    hand_win = models.BigIntegerField()
    theoretical_win = models.BigIntegerField()


class DealerTotal(OfShift):
    """What the shift's latest report states for one dealer."""

    dealer = models.BigIntegerField(null=True, db_index=True)
    rounds = models.IntegerField()
    seconds = models.IntegerField()
    corrections = models.IntegerField()
    mispays = models.IntegerField()
    mistakes = models.BigIntegerField()
    tray_variance = models.BigIntegerField(null=True)
    worth = models.BigIntegerField(null=True)


class Stint(OfShift):
    """What no report states of a dealer's part in a shift: their pace, and their reviews."""

    dealer = models.BigIntegerField(null=True, db_index=True)
    rounds = models.IntegerField()
    # Sums over the rounds that another followed at once. Each lasted until that one began.
    timed = models.IntegerField(default=0)
    players = models.IntegerField(default=0)
    players_squared = models.IntegerField(default=0)
    seconds = models.FloatField(default=0)
    player_seconds = models.FloatField(default=0)
    reviews = models.IntegerField(default=0)
    not_accepted = models.IntegerField(default=0)
    # Each is a kind ("correction", "mispay", "review" or "not-accepted") and a round, or None.
    incidents = models.JSONField(default=list)


class Use(OfShift):
    """How a table's open time was used. Amounts are floats, which add up several times quicker."""

    seconds = models.FloatField(default=0)
    busy_seconds = models.FloatField(default=0)  # the rest were idle
    seat_seconds = models.FloatField(default=0)
    player_seconds = models.FloatField(default=0)
    rounds = models.IntegerField(default=0)
    bets = models.IntegerField(default=0)  # main bets, so one for each player in each round
    staked = models.FloatField(default=0)  # on those
    theoretical_win = models.FloatField(default=0)

    class Meta:
        abstract = True


class ShiftUse(Use):
    """A whole shift. A counted table's has only its seconds."""

    is_counted = models.BooleanField(default=False)
    minimums = models.FloatField(default=0)  # the table's minimum at each of the bets
    variance = models.FloatField(default=0)  # each round's hand win less its theoretical, squared


class HourUse(Use):
    """One hour on the clock of a dealt shift, at one minimum bet."""

    start = models.DateTimeField()
    week_hour = models.SmallIntegerField()  # from midnight on Monday, in the house's time
    minimum = models.BigIntegerField()
    # The bets that were under twice and under three times the minimum.
    bets_under_2 = models.IntegerField(default=0)
    staked_under_2 = models.FloatField(default=0)
    bets_under_3 = models.IntegerField(default=0)
    staked_under_3 = models.FloatField(default=0)
