"""The sites of a house that has several, the law's caps there, and who is limited to which."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _hours(day: int) -> Any:
    """Return the field of a day's hours, such as 19:00-01:00, which end on the next day."""
    return models.CharField(WEEKDAYS[day], max_length=20, blank=True)


class Venue(models.Model):
    name = models.CharField(_("Name"), max_length=60, unique=True)
    address = models.CharField(_("address"), max_length=200, blank=True)
    licence = models.CharField(_("licence number"), max_length=60, blank=True)
    licensed_from = models.DateField(_("licensed from"), null=True, blank=True)
    licensed_until = models.DateField(
        _("licensed until"), null=True, blank=True, help_text=_("The last gaming day.")
    )
    monday, tuesday, wednesday, thursday, friday, saturday, sunday = map(_hours, range(7))
    share = models.DecimalField(
        _("the host's share of the win"),
        max_digits=5,
        decimal_places=2,
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text=_("In percent."),
    )
    minimum_share = models.PositiveBigIntegerField(
        _("least share a month"),
        null=True,
        blank=True,
        help_text=_("The host gets this if their share of the win is less."),
    )
    rent = models.PositiveBigIntegerField(
        _("fixed rent a month"),
        null=True,
        blank=True,
        help_text=_(
            "It is paid as well as the share. Both amounts are owed from the month of the venue's "
            "first shift until its licence ends."
        ),
    )

    class Meta:
        verbose_name = _("venue")
        verbose_name_plural = _("venues")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def share_of(self, win: int) -> int:
        """Return the host's share of a win, rounded to a minor unit. A loss is not shared."""
        return int((max(win, 0) * self.share + 50) // 100)


class Cap(models.Model):
    """What the law allows from one gaming day on, until a later cap takes its place."""

    venue = models.ForeignKey(
        Venue,
        models.PROTECT,
        verbose_name=_("venue"),
        null=True,
        blank=True,
        help_text=_("If this is empty, the cap holds at every venue."),
    )
    since = models.DateField(_("From"))
    stake = models.BigIntegerField(
        _("largest stake"),
        null=True,
        blank=True,
        help_text=_("Limits that are higher are lowered to it on that day."),
    )
    win = models.BigIntegerField(
        _("largest win on one hand"),
        null=True,
        blank=True,
        help_text=_("You are warned of limits and rules that could pass it."),
    )

    class Meta:
        verbose_name = _("legal cap")
        verbose_name_plural = _("legal caps")
        ordering = ["-since", "venue"]
        constraints = [
            models.UniqueConstraint(
                fields=["venue", "since"],
                name="one_cap_a_day",
                nulls_distinct=False,
                violation_error_message=_("There is a cap from that day already."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.venue or _('Every venue')}, {self.since}"

    @classmethod
    def in_force(cls, venue: int | None, day: date) -> "Cap":
        """Return the lower of a venue's own cap and that for every venue. No venue means no cap."""
        begun = cls.objects.filter(since__lte=day)
        caps = [c for own in (venue, None) if venue and (c := begun.filter(venue=own).first())]
        stakes, wins = ([a for c in caps if (a := getattr(c, name))] for name in ("stake", "win"))
        return cls(stake=min(stakes, default=None), win=min(wins, default=None))


class TableScope(NamedTuple):
    """The tables that someone may see and act at, or that a report is for. None means all."""

    tables: tuple[str, ...] | None = None

    @property
    def is_whole_house(self) -> bool:
        return self.tables is None

    def has(self, table: str) -> bool:
        return self.tables is None or table in self.tables

    def by(self, column: str = "table") -> models.Q:
        return models.Q() if self.tables is None else models.Q(**{f"{column}__in": self.tables})

    def by_round(self) -> models.Q:
        """Return a filter for the rows whose column `round` names a round at these tables."""
        if self.tables is None:
            return models.Q()
        return models.Q(round__regex=f"^({'|'.join(self.tables)})-[0-9]+$")

    def only(self, tables: Iterable[str]) -> "TableScope":
        return TableScope(tuple(filter(self.has, tables)))
