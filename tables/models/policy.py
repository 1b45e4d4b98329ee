"""The house's own thresholds."""

from django.db import models


class Policy(models.Model):
    """One row. Unlike the house's currency and clock, a manager may change these."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    dispute_limit = models.PositiveBigIntegerField(
        default=0, help_text="The most that a supervisor may settle a dispute for."
    )

    class Meta:
        verbose_name = verbose_name_plural = "house policy"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_policy")]

    def __str__(self) -> str:
        return "House policy"

    @classmethod
    def usual(cls, decimals: int) -> "Policy":
        return cls(dispute_limit=100 * 10**decimals)
