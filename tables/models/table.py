"""Tables and the rule sets that they deal by."""

from collections.abc import Sequence

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rule_values import PAY_TABLES
from tables.blackjack.spots import OWN_SIDE_BET, TIP
from tables.models.code_map import CodeMap
from tables.models.game import Game
from tables.models.venue import TableScope, Venue

TABLE_CODE = "[A-Z0-9][A-Z0-9-]{0,11}"
USUAL_SEATS = 7
MOST_SEATS = 14  # at a counted table, such as baccarat. A dealt one has SEATS at most.
# Each kind of bet with limits of its own, and the fields that hold them.
OWN_LIMITS = {
    kind: (f"{kind.replace('-', '_')}_min", f"{kind.replace('-', '_')}_max")
    for kind in (TIP, *PAY_TABLES, OWN_SIDE_BET)
}
LIMITS = ["min_bet", "max_bet"]
RANGE = ["lowest_min_bet", "highest_max_bet"]  # within which a supervisor may move the limits
OTHER_LIMITS = [name for pair in OWN_LIMITS.values() for name in pair]


class RuleSet(models.Model):
    """One version of a house's rules. A change is a new row, so old rounds keep theirs."""

    name = models.CharField(_("Name"), max_length=40)
    version = models.PositiveIntegerField(_("Version"), editable=False)
    data = models.JSONField()
    created = models.DateTimeField(_("created"), auto_now_add=True)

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
    RANKS = "ranks", _("The dealer taps the rank")
    SUITS = "suits", _("The dealer taps the rank and the suit")
    READER = "reader", _("A reader posts them")
    SCANNER = "scanner", _("A scanner types into the tablet")


class Table(models.Model):
    """A table's set-up. Saving copies it into the table's stream, and play reads only that."""

    code = models.CharField(
        _("Code"),
        primary_key=True,
        max_length=12,
        validators=[RegexValidator(rf"^{TABLE_CODE}\Z", _("Use letters, digits and hyphens."))],
        help_text=_("Permanent, such as BJ1. It begins the id of every round."),
    )
    venue = models.ForeignKey(
        Venue,
        models.PROTECT,
        verbose_name=_("venue"),
        null=True,
        blank=True,
        help_text=_("It is permanent once a shift has been opened there."),
    )
    # A table has either a game, and is counted, or rules, and is dealt card by card.
    game = models.ForeignKey(Game, models.PROTECT, verbose_name=_("game"), null=True, blank=True)
    rules = models.ForeignKey(
        RuleSet,
        models.PROTECT,
        verbose_name=_("Rules"),
        null=True,
        blank=True,
        help_text=_("A change takes effect at the next shoe."),
    )
    seats = models.PositiveSmallIntegerField(
        _("seats"),
        default=USUAL_SEATS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_SEATS)],
    )
    min_bet = models.BigIntegerField(_("minimum bet"))
    max_bet = models.BigIntegerField(_("maximum bet"))
    lowest_min_bet = models.BigIntegerField(
        _("lowest minimum"),
        null=True,
        blank=True,
        help_text=_(
            "How far a supervisor may lower it. "
            "If this is empty, to the minimum that a manager set."
        ),
    )
    highest_max_bet = models.BigIntegerField(
        _("highest maximum"),
        null=True,
        blank=True,
        help_text=_(
            "How far a supervisor may raise it. "
            "If this is empty, to the maximum that a manager set."
        ),
    )
    # The limits as a manager last set them, which a supervisor's moves leave as they are.
    managers_min_bet = models.BigIntegerField(null=True, editable=False)
    managers_max_bet = models.BigIntegerField(null=True, editable=False)
    max_is_for_seat = models.BooleanField(
        _("the maximum is for a whole seat"), default=False, help_text=_("If not, for each bettor.")
    )
    tip_min = models.BigIntegerField(_("least tip bet"), null=True, blank=True)
    tip_max = models.BigIntegerField(_("largest tip bet"), null=True, blank=True)
    pairs_min = models.BigIntegerField(_("least on pairs"), null=True, blank=True)
    pairs_max = models.BigIntegerField(_("most on pairs"), null=True, blank=True)
    poker_min = models.BigIntegerField(_("least on the poker hand"), null=True, blank=True)
    poker_max = models.BigIntegerField(_("most on the poker hand"), null=True, blank=True)
    over_under_min = models.BigIntegerField(_("least on over or under"), null=True, blank=True)
    over_under_max = models.BigIntegerField(_("most on over or under"), null=True, blank=True)
    side_bet_min = models.BigIntegerField(
        _("least on a side bet of the house's own"), null=True, blank=True
    )
    side_bet_max = models.BigIntegerField(
        _("most on a side bet of the house's own"),
        null=True,
        blank=True,
        help_text=_(
            "If this is empty, each is held to a stake on which its best line wins no more than "
            "ten times the table's maximum."
        ),
    )
    approve_corrections = models.BooleanField(
        _("a supervisor approves every correction"), default=False
    )
    lone = models.BooleanField(
        _("the dealer works alone"),
        default=False,
        db_default=False,
        help_text=_(
            "They open, count, correct, rule and close with a reason in place of a second person. "
            "Each such act goes up for review."
        ),
    )
    quick_undo = models.BooleanField(
        _("the dealer may undo a typed last card at once"),
        default=False,
        help_text=_(
            "Within 10 seconds and once a round, even if it ended the round. It is reviewed."
        ),
    )
    burns = models.BooleanField(_("burn a card at each new shoe and new dealer"), default=False)
    implied_stands = models.BooleanField(
        _("on hard 17 or more, a card goes to the next hand"),
        default=False,
        help_text=_("The dealer taps Hit for the rare hand that draws, and no Stand for the rest."),
    )
    cards_from = models.CharField(
        _("where the cards come from"), max_length=10, choices=CardsFrom, default=CardsFrom.RANKS
    )
    code_map = models.ForeignKey(
        CodeMap,
        models.PROTECT,
        verbose_name=_("code map"),
        null=True,
        blank=True,
        help_text=_("For a reader that sends codes."),
    )
    continuous = models.BooleanField(_("continuous shuffler"), default=False)
    terminal = models.BooleanField(
        _("it has a card terminal"),
        default=False,
        db_default=False,
        help_text=_("The terminal's own total is asked for at the close."),
    )
    cashes_chips = models.BooleanField(
        _("chips may be cashed at the table"), default=False, db_default=False
    )
    cash_float = models.BigIntegerField(
        _("cash float"),
        null=True,
        blank=True,
        help_text=_("The cash that its box starts with. It is taken off the cash counted."),
    )
    camera = models.CharField(
        _("Camera"),
        max_length=40,
        blank=True,
        db_default="",
        help_text=_("Its name in the video system. Rounds and findings show it."),
    )
    training = models.BooleanField(
        _("training table"), default=False, help_text=_("Permanent. It stays out of every report.")
    )

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["code"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(game=None) ^ models.Q(rules=None), name="game_or_rules"
            )
        ]

    def __str__(self) -> str:
        return self.code

    @classmethod
    def scope_of(cls, venues: Sequence[int]) -> TableScope:
        """Return the tables of these venues, or the whole house if none is given."""
        if not venues:
            return TableScope()
        codes = cls.objects.filter(venue__in=venues).values_list("code", flat=True)
        return TableScope(tuple(codes))

    @property
    def supervisors_range(self) -> tuple[int, int]:
        return (
            self.lowest_min_bet or self.managers_min_bet or self.min_bet,
            self.highest_max_bet or self.managers_max_bet or self.max_bet,
        )
