"""The inbox's items, its thresholds, and the messages that tell people of them."""

from datetime import time

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.models import Patron, Staff, Venue

_MINUTES = [MinValueValidator(1), MaxValueValidator(24 * 60)]


class InboxItem(models.Model):
    """Something that needs a person. It holds ids and digests, and no name or free text.

    A rebuild leaves these rows alone, because messages and events name them by their ids.
    """

    kind = models.TextField()
    key = models.TextField()  # tells its cause from every other of that kind
    table = models.TextField(default="")
    shift = models.BigIntegerField(null=True)
    patron = models.ForeignKey(
        Patron, models.DO_NOTHING, related_name="+", db_constraint=False, null=True
    )
    amount = models.BigIntegerField(null=True)
    facts = models.JSONField(default=dict)  # whatever else its kind needs to describe it
    venues = ArrayField(models.BigIntegerField(), default=list)  # whose own staff see it too
    since = models.DateTimeField()  # when its cause began
    opened = models.DateTimeField()
    closed = models.DateTimeField(null=True, db_index=True)
    acknowledged = models.DateTimeField(null=True)
    owner = models.ForeignKey(Staff, models.PROTECT, related_name="+", null=True)
    escalated = models.DateTimeField(null=True)  # when it last went to the next person
    mailed = models.DateTimeField(null=True)  # when the house's operators were last mailed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_item_a_cause")]
        indexes = [models.Index(fields=["kind"], condition=Q(closed=None), name="item_open")]

    def __str__(self) -> str:
        return f"Item {self.pk}"


class InboxThresholds(models.Model):
    """When a venue's tables need someone. What is left empty follows from a table's limits."""

    venue = models.ForeignKey(
        Venue,
        models.PROTECT,
        verbose_name=_("venue"),
        null=True,
        blank=True,
        help_text=_("If this is empty, they hold wherever a venue has none of its own."),
    )
    table_loss = models.PositiveBigIntegerField(
        _("a table's loss in a shift"),
        null=True,
        blank=True,
        help_text=_("If this is empty, it is 3 maximum bets or 100 minimum bets, if that is more."),
    )
    patron_win = models.PositiveBigIntegerField(
        _("a patron's win in a visit"),
        null=True,
        blank=True,
        help_text=_("If this is empty, it is 2 maximum bets or 50 minimum bets, if that is more."),
    )
    low_tray = models.PositiveBigIntegerField(
        _("a tray is low under"),
        null=True,
        blank=True,
        help_text=_(
            "If this is empty, it is a maximum bet for each seat or half the opener, "
            "if that is less."
        ),
    )
    silent_minutes = models.PositiveSmallIntegerField(
        _("minutes until a table is silent"),
        null=True,
        blank=True,
        validators=_MINUTES,
        help_text=_("If this is empty, it is 10."),
    )
    escalation_minutes = models.PositiveSmallIntegerField(
        _("minutes until an urgent item goes to the next person"),
        null=True,
        blank=True,
        validators=_MINUTES,
        help_text=_("If this is empty, it is 5."),
    )

    class Meta:
        verbose_name = _("inbox thresholds")
        verbose_name_plural = _("inbox thresholds")
        ordering = ["venue"]
        constraints = [
            models.UniqueConstraint(
                fields=["venue"],
                name="one_set_of_thresholds",
                nulls_distinct=False,
                violation_error_message=_("Those thresholds are there already. Change them."),
            )
        ]

    def __str__(self) -> str:
        return str(self.venue or _("Every venue"))


class Channel(models.Model):
    """One way to reach a person, such as their phone or their mail."""

    staff = models.ForeignKey(
        Staff, models.PROTECT, related_name="channels", verbose_name=_("member of staff")
    )
    site = models.CharField(
        _("links begin with"),
        max_length=200,
        help_text=_("The address at which their phone or computer opens Pitbook."),
    )
    is_active = models.BooleanField(_("Active"), default=True)
    # An Apprise URL is a secret. No form, page, log or event may be given this column.
    address = models.TextField(editable=False)
    service = models.TextField(_("service"), editable=False)
    version = models.PositiveIntegerField(default=0, editable=False)  # of the address
    failures = models.PositiveIntegerField(default=0, editable=False)  # in a row
    failing_since = models.DateTimeField(null=True, editable=False)
    rests_until = models.DateTimeField(default=timezone.now, editable=False)
    digested = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("message channel")
        verbose_name_plural = _("message channels")
        ordering = ["staff", "id"]

    def __str__(self) -> str:
        return f"{self.staff}, {self.service}"


class MessageChoices(models.Model):
    """What a person has chosen to be sent. Someone with no row gets what suits their roles."""

    staff = models.OneToOneField(Staff, models.PROTECT, primary_key=True, related_name="+")
    kinds = models.JSONField(default=dict)
    digest_at = models.TimeField(default=time(8))

    def __str__(self) -> str:
        return f"Choices of staff {self.pk}"


class Message(models.Model):
    """A message that has been sent or has yet to be. Its words are made as it is sent."""

    NEW, ESCALATED, ASSIGNED, DIGEST, TEST = "new", "escalated", "assigned", "digest", "test"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="messages")
    reason = models.TextField()
    item = models.ForeignKey(InboxItem, models.CASCADE, null=True, related_name="messages")
    covers_from = models.DateTimeField(null=True)  # for a digest
    created = models.DateTimeField(default=timezone.now)
    sent = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["channel"], condition=Q(sent=None), name="message_waiting")]

    def __str__(self) -> str:
        return f"Message {self.pk}"
