"""The search table of dealers' timed tests."""

from django.db import models


class PayoutTest(models.Model):
    id = models.TextField(primary_key=True)  # the table, and the seq of the event that began it
    table = models.TextField()
    dealer = models.BigIntegerField(db_index=True)
    began = models.DateTimeField()
    rules = models.TextField()  # the rule set's name and version
    asked = models.PositiveSmallIntegerField()
    right = models.PositiveSmallIntegerField(null=True)  # None if it was never finished
    seconds = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Test {self.id}"
