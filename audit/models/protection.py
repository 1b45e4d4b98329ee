"""What game protection keeps. Like the search tables, all of it can be rebuilt from the trail."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from tables.models import TableScope


class Shoe(models.Model):
    """A table's events from one shuffle to the next. A continuous shuffler's come in stretches."""

    table = models.TextField()
    first_seq = models.BigIntegerField()
    end_seq = models.BigIntegerField(null=True)  # None while it is being dealt
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True)
    cards = models.BigIntegerField(default=0)  # the seq of the last change of cards
    uncounted = models.TextField(blank=True)  # why its cards cannot be counted
    left_out = models.JSONField(default=dict)  # its rounds that were not used in full, by reason
    is_due = models.BooleanField(default=False)  # it has to be surveyed, or surveyed again
    followed_to = models.BigIntegerField(null=True)  # only a table's last: how far we have read

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "first_seq"], name="shoe_at_table")]
        indexes = [
            models.Index(fields=["began"], condition=models.Q(is_due=True), name="shoe_due"),
            models.Index(
                fields=["table"], condition=models.Q(followed_to__isnull=False), name="shoe_last"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table}/{self.first_seq}"


class Share(models.Model):
    """One patron's part of one shoe, with one dealer in one shift. Its figures are a `Parts`."""

    shoe = models.ForeignKey(Shoe, models.CASCADE)
    table = models.TextField()
    began = models.DateTimeField()  # the shoe
    shift = models.BigIntegerField(db_index=True)
    dealer = models.BigIntegerField(null=True)
    patron = models.BigIntegerField(null=True)  # None is all who were not named
    rounds = models.IntegerField()
    wagered = models.BigIntegerField()
    net = models.BigIntegerField()
    side = models.BigIntegerField()
    adjustments = models.BigIntegerField()
    edge = models.FloatField()
    timing = models.FloatField()
    play = models.FloatField()
    corrections = models.FloatField(db_default=0)
    variance = models.FloatField()
    shared_variance = models.FloatField()
    largest = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(
                fields=["patron"], condition=models.Q(patron__isnull=False), name="share_of_patron"
            )
        ]

    def __str__(self) -> str:
        return f"A share of {self.shoe}"


class Watch(models.Model):
    """One test's tally for one subject."""

    kind = models.TextField()
    who = models.TextField()
    tally = models.JSONField(null=True)
    last = models.DateTimeField()  # when its latest shoe began
    is_stale = models.BooleanField(default=False)  # it has to be added up again from its clues

    class Meta:
        constraints = [models.UniqueConstraint(fields=["who", "kind"], name="watch_of_subject")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_stale=True), name="watch_stale")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.who}"


class ShoeClue(models.Model):
    """What one shoe added to a tally. It is kept because a shoe may have to be surveyed again."""

    pk = models.CompositePrimaryKey("watch", "shoe")
    watch = models.ForeignKey(Watch, models.CASCADE, db_index=False, related_name="clues")
    shoe = models.ForeignKey(Shoe, models.CASCADE, related_name="clues")
    logs = models.BinaryField()
    rounds = models.IntegerField()
    worth = models.BinaryField()  # one for all the patterns, or one for each

    def __str__(self) -> str:
        return f"{self.watch} in {self.shoe}"


class Finding(models.Model):
    """Its figures are those at which it was raised, or stronger ones that have come since."""

    id = models.BigIntegerField(primary_key=True)  # the seq of the event that raised it
    kind = models.TextField()
    who = models.TextField()
    patron = models.BigIntegerField(null=True, db_index=True)
    dealer = models.BigIntegerField(null=True)
    tables = ArrayField(models.TextField())
    pattern = models.TextField()
    odds = models.BigIntegerField()
    an_hour = models.BigIntegerField()
    shoes = models.IntegerField()
    rounds = models.IntegerField()
    since = models.DateTimeField()
    raised = models.DateTimeField()
    closed = models.DateTimeField(null=True, db_index=True)
    closed_by = models.BigIntegerField(null=True)
    note = models.TextField(blank=True)  # its digest
    exhibit = models.JSONField(null=True)  # None until the job has made it

    def __str__(self) -> str:
        return f"Finding {self.id}"

    @classmethod
    def within(cls, scope: TableScope) -> models.QuerySet["Finding"]:
        """Return the findings whose evidence is all from these tables."""
        own = {} if scope.tables is None else {"tables__contained_by": list(scope.tables)}
        return cls.objects.filter(**own)
