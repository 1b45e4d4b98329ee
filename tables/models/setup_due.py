"""Tables that have yet to hear of a change to the house's chips or rules."""

from django.db import models


class SetUpDue(models.Model):
    """It exists so that a change for the whole house never holds all tables at once."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True)
    by = models.ForeignKey("Staff", models.CASCADE, null=True)

    def __str__(self) -> str:
        return self.table_id
