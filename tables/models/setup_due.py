"""Tables that have yet to hear of a change to the house's chips or rules."""

from django.db import models


class SetUpDue(models.Model):
    """A table whose stream needs a new set-up. With these, no change locks all tables at once."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True)
    by = models.ForeignKey("Staff", models.CASCADE, null=True)

    def __str__(self) -> str:
        return self.table_id
