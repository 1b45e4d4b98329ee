"""Tables and the rule sets that they deal by."""

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rule_values import PAY_TABLES
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import TIP
from tables.models.code_map import CodeMap

TABLE_CODE = "[A-Z0-9][A-Z0-9-]{0,11}"
# Each kind of bet with limits of its own, and the fields that hold them.
OWN_LIMITS = {
    kind: (f"{kind.replace('-', '_')}_min", f"{kind.replace('-', '_')}_max")
    for kind in (TIP, *PAY_TABLES)
}


class RuleSet(models.Model):
    """One version of a house's rules. A change is a new row, so old rounds keep theirs."""

    name = models.CharField(max_length=40)
    version = models.PositiveIntegerField(editable=False)
    data = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("rule set")
        verbose_name_plural = _("rule sets")
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["name", "version"], name="rules_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    @classmethod
    def newest(cls) -> models.QuerySet["RuleSet"]:
        return cls.objects.filter(pk__in=cls.objects.order_by("name", "-version").distinct("name"))


class CardsFrom(models.TextChoices):
    RANKS = "ranks", "The dealer taps the rank"
    SUITS = "suits", "The dealer taps the rank and the suit"
    READER = "reader", "A reader posts them"
    SCANNER = "scanner", "A scanner types into the tablet"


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
    lowest_min_bet = models.BigIntegerField(
        "lowest minimum", null=True, blank=True, help_text="How far a supervisor may lower it."
    )
    highest_max_bet = models.BigIntegerField(
        "highest maximum", null=True, blank=True, help_text="How far a supervisor may raise it."
    )
    max_is_for_seat = models.BooleanField(
        "the maximum is for a whole seat", default=False, help_text="If not, for each bettor."
    )
    tip_min = models.BigIntegerField("least tip bet", null=True, blank=True)
    tip_max = models.BigIntegerField("largest tip bet", null=True, blank=True)
    pairs_min = models.BigIntegerField("least on pairs", null=True, blank=True)
    pairs_max = models.BigIntegerField("most on pairs", null=True, blank=True)
    poker_min = models.BigIntegerField("least on the poker hand", null=True, blank=True)
    poker_max = models.BigIntegerField("most on the poker hand", null=True, blank=True)
    over_under_min = models.BigIntegerField("least on over or under", null=True, blank=True)
    over_under_max = models.BigIntegerField("most on over or under", null=True, blank=True)
    approve_corrections = models.BooleanField(
        "a supervisor approves every correction", default=False
    )
    approve_stakes = models.BooleanField(
        "a supervisor approves a bet that is changed after a card is out",
        default=True,
        help_text="If not, the dealer may change it alone, and it goes up for review.",
    )
    quick_undo = models.BooleanField(
        "the dealer may undo a typed last card at once",
        default=False,
        help_text="Within 10 seconds and once a round, even if it ended the round. It is reviewed.",
    )
    implied_stands = models.BooleanField(
        "on hard 17 or more, a card goes to the next hand",
        default=False,
        help_text="The dealer taps Hit for the rare hand that draws, and no Stand for the rest.",
    )
    burns = models.BooleanField("burn a card at each new shoe and new dealer", default=False)
    cards_from = models.CharField(max_length=10, choices=CardsFrom, default=CardsFrom.RANKS)
    code_map = models.ForeignKey(
        CodeMap, models.PROTECT, null=True, blank=True, help_text="For a reader that sends codes."
    )
    continuous = models.BooleanField("continuous shuffler", default=False)
    training = models.BooleanField(
        "training table", default=False, help_text="Permanent. It stays out of every report."
    )

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["code"]

    def __str__(self) -> str:
        return self.code
