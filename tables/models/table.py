"""Tables and the rule sets that they deal by."""

import hashlib
import json
from collections.abc import Mapping

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from tables.blackjack.rules import SEATS

TABLE_CODE = "[A-Z0-9][A-Z0-9-]{0,11}"


def rules_digest(data: Mapping[str, object]) -> str:
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


class RuleSet(models.Model):
    """One version of a house's rules. A change is a new row, so old rounds keep theirs."""

    name = models.SlugField(max_length=40)
    version = models.PositiveIntegerField(editable=False)
    data = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["name", "version"], name="rules_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    @classmethod
    def newest(cls) -> models.QuerySet["RuleSet"]:
        return cls.objects.filter(pk__in=cls.objects.order_by("name", "-version").distinct("name"))

    @property
    def digest(self) -> str:
        return rules_digest(self.data)


class Table(models.Model):
    """A table's set-up. Saving copies it into the table's stream, and play reads only that."""

    code = models.CharField(
        primary_key=True,
        max_length=12,
        validators=[RegexValidator(rf"^{TABLE_CODE}\Z", "Use letters, digits and hyphens.")],
        help_text="Permanent, such as BJ1. It begins the id of every round.",
    )
    rules = models.ForeignKey(
        RuleSet, models.PROTECT, help_text="A change takes effect at the next shoe."
    )
    seats = models.PositiveSmallIntegerField(
        default=SEATS, validators=[MinValueValidator(1), MaxValueValidator(SEATS)]
    )
    min_bet = models.BigIntegerField("minimum bet")
    max_bet = models.BigIntegerField("maximum bet")

    class Meta:
        ordering = ["code"]

    def __str__(self) -> str:
        return self.code
