"""The games of the tables that are counted, but not dealt card by card."""

from decimal import Decimal
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

BLACKJACK = gettext_noop("Blackjack")  # the game of every dealt table too
# The edge in percent and the rounds an hour that each of these begins with.
USUAL = {
    gettext_noop("Roulette"): ("2.70", 35),
    gettext_noop("Double-zero roulette"): ("5.26", 35),
    gettext_noop("Baccarat"): ("1.20", 70),
    gettext_noop("Poker"): ("3.37", 50),
    gettext_noop("Craps"): ("1.41", 30),
    BLACKJACK: ("0.75", 70),
}


def game_name(name: str | None) -> str:
    """Return a game's name in the reader's language. A dealt table has none, and is blackjack."""
    name = name or BLACKJACK
    return gettext(name) if name in USUAL else name


class Game(models.Model):
    """What is played at a counted table. A rating by estimate is worked out from its figures."""

    name = models.CharField(
        _("Name"), primary_key=True, max_length=40, help_text=_("Permanent. The reports show it.")
    )
    edge = models.DecimalField(
        _("house edge, in percent"),
        max_digits=4,
        decimal_places=2,
        validators=[MinValueValidator(0)],
    )
    rounds_an_hour = models.PositiveSmallIntegerField(
        _("Rounds an hour"),
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("A change to either holds for ratings that are given after it."),
    )

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        ordering = ["name"]

    def __str__(self) -> str:
        return game_name(self.name)

    @classmethod
    def usual(cls, name: str) -> Self:
        edge, rounds = USUAL[name]
        return cls(name=name, edge=Decimal(edge), rounds_an_hour=rounds)

    @classmethod
    def offered(cls) -> dict[str, Self]:
        """Return the house's games by name, and unsaved, the usual ones that it does not have."""
        return {name: cls.usual(name) for name in USUAL} | cls.objects.in_bulk()
