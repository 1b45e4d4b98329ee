"""The people who play. Events name them by id, so all that is here can be erased."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.models.card_numbers import card_key, card_numbers, in_plain_digits, spellings
from tables.models.house import House
from tables.models.matching import caseless
from tables.models.placeholders import is_placeholder

GUEST, ERASED = "GUEST-", "ERASED-"  # with the id, the card number of someone who has none
DETAILS = ("card", "name", "description", "document")
LIMITS = ("minutes_limit", "loss_limit")
EXCLUSION = ("exclusion", "excluded_from", "excluded_until")
_LABEL = re.compile(r"\D{4,}|id|no|nr")  # a word that says what a document is, and not which
_SHORTEST_NUMBER = 5
_FEW = 20


def document_key(document: str, name: str) -> str:
    """Return what stays the same however an identity document is written down.

    "Passport AB 123456" and "ab-123456" give the same key. A text with no number in it, such as
    "Passport, seen", tells nobody apart, so the name is part of its key.
    """
    words = re.findall(r"[^\W_]+", caseless(in_plain_digits(document)))
    if not any(map(str.isdecimal, "".join(words))):
        is_told = name and not is_placeholder(document)
        return f"{''.join(words)}:{''.join(caseless(name).split())}" if is_told else ""
    number = "".join(word for word in words if not _LABEL.fullmatch(word))
    return number if len(number) >= _SHORTEST_NUMBER else "".join(words)


class Exclusion(models.TextChoices):
    BARRED = "barred", _("Barred")
    SELF = "self-excluded", _("Self-excluded")


class Patron(models.Model):
    card = models.CharField(
        _("card number"),
        max_length=40,
        unique=True,
        blank=True,
        help_text=_("Leave it empty for a guest, who is given a number."),
    )
    name = models.CharField(_("Name"), max_length=100, blank=True)
    description = models.CharField(_("description"), max_length=200, blank=True)
    document = models.CharField(
        _("identity document"),
        max_length=100,
        blank=True,
        help_text=_("With a name and a document, a patron counts as identified."),
    )
    minutes_limit = models.PositiveSmallIntegerField(
        _("longest visit, in minutes"), null=True, blank=True
    )
    loss_limit = models.PositiveBigIntegerField(_("largest loss in a visit"), null=True, blank=True)
    credit_limit = models.PositiveBigIntegerField(_("credit limit"), null=True, blank=True)
    exclusion = models.CharField(_("exclusion"), max_length=20, choices=Exclusion, blank=True)
    excluded_from = models.DateField(_("first day of the exclusion"), null=True, blank=True)
    excluded_until = models.DateField(_("last day of the exclusion"), null=True, blank=True)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="merged"
    )
    # For an undo: each of that patron's safeguards that the merge changed, before it and after.
    before_merge = models.JSONField(
        default=dict, db_default={}, editable=False, encoder=DjangoJSONEncoder
    )
    created = models.DateTimeField(auto_now_add=True)
    # An exclusion follows the person by these, to an old card and to a second one.
    former_cards = ArrayField(models.TextField(), default=list, db_default=[], editable=False)
    document_keys = ArrayField(models.TextField(), default=list, db_default=[], editable=False)

    class Meta:
        verbose_name = _("patron")
        verbose_name_plural = _("patrons")
        ordering = ["card"]
        indexes = [
            GinIndex(fields=["former_cards"], name="patron_former_cards", fastupdate=False),
            GinIndex(fields=["document_keys"], name="patron_documents", fastupdate=False),
        ]

    def __str__(self) -> str:
        """Give the id and not the name, because the admin copies this into its own log."""
        return _("Patron {id}").format(id=self.pk)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index_document()
        super().save(*args, **kwargs)

    def index_document(self) -> None:
        """Bring `document_keys` up to date. Someone with an exclusion keeps their earlier ones.

        So does a second card of theirs, or whoever may correct a document could lift an exclusion.
        """
        keys = {document_key(self.document, self.name)} - {""}
        if set(self.document_keys) - keys and (self.exclusion or self._shares_an_exclusion()):
            keys.update(self.document_keys)
        self.document_keys = sorted(keys)

    def _shares_an_exclusion(self) -> bool:
        held = Patron.exclusions_of([self.person.pk], timezone.now(), or_to_come=True)
        return self.person.pk in held and held[self.person.pk].pk != self.person.pk

    @classmethod
    def with_card(cls, typed: str) -> "Patron | None":
        """Return the row that a typed or swiped card leads to. Its `person` is whom it stands for.

        4711 leads to 0004711 and the other way round, unless the house has both.
        """
        for number in card_numbers(typed):
            if not number.startswith(ERASED):
                alike = cls.objects.filter(card__in=spellings(number))
                found = min(alike, key=lambda row: row.card != number, default=None)
                if holder := found or cls.excluded_who_had(spellings(number)).first():
                    return holder
        return None

    @classmethod
    def excluded_who_had(cls, cards: list[str]) -> models.QuerySet["Patron"]:
        """Return those with an exclusion who once had any of these cards, which stay theirs."""
        rows, now = cls.objects.filter(former_cards__overlap=cards), timezone.now()
        held = cls.exclusions_of([row.person.pk for row in rows], now, or_to_come=True)
        return rows.filter(models.Q(pk__in=held) | models.Q(merged_into__in=held))

    @classmethod
    def exclusions_of(
        cls, people: Iterable[int], moment: datetime, *, or_to_come: bool = False
    ) -> dict[int, "Patron"]:
        """Return the ids of those of these people who are excluded, each with the row that says so.

        That row is their own, or another with the same identity document or the same card number
        but for leading zeros.
        """
        ids, holders, cards = list(people), defaultdict(set), []
        own = cls.objects.filter(models.Q(pk__in=ids) | models.Q(merged_into__in=ids))
        for id, merged_into, card, keys in own.values_list(
            "pk", "merged_into", "card", "document_keys"
        ):
            cards += spellings(card) if len(ids) <= _FEW else []
            for key in (f"#{card_key(card)}", *keys):
                holders[key].add(merged_into or id)
        alike = models.Q(card__in=cards) | models.Q(document_keys__overlap=list(holders))
        if len(ids) > _FEW:
            alike = models.Q()  # it is quicker to read every exclusion than to look for so many
        marked = models.Q(exclusion__gt="") | models.Q(merged_into__exclusion__gt="")
        theirs: dict[int, Patron] = {}
        shared: dict[int, Patron] = {}
        for row in cls.objects.filter(alike, marked).select_related("merged_into"):
            person = row.person
            if person.has_exclusion(moment) and (or_to_come or person._has_begun(moment)):
                theirs[person.pk] = person
                keys = [f"#{card_key(row.card)}", *row.document_keys]
                shared |= {id: person for key in keys for id in holders[key]}
        return shared | {id: theirs[id] for id in theirs.keys() & ids}

    def save_with_number(self) -> None:
        """Save the row. A guest, who has no card, is given a number."""
        if not self.card:
            self.card = secrets.token_hex(16)  # until the row has its id
            self.save()
            self.card = f"{GUEST}{self.pk}"
        self.save()

    @property
    def person(self) -> "Patron":
        return self.merged_into or self

    @property
    def ids(self) -> list[int]:
        """Every id by which an event may name this person."""
        person = self.person
        return [person.pk, *person.merged.values_list("pk", flat=True)]

    @property
    def is_erased(self) -> bool:
        return self.card.startswith(ERASED)

    @property
    def is_identified(self) -> bool:
        return bool(self.name) and not is_placeholder(self.document)

    def has_exclusion(self, moment: datetime) -> bool:
        """Return whether this row's own is in force or to come. It ends with a gaming day."""
        last = self.excluded_until
        return bool(self.exclusion) and not (last and last < House.current().gaming_day(moment))

    def _has_begun(self, moment: datetime) -> bool:
        first = self.excluded_from
        return first is None or first <= moment.astimezone(House.current().zone).date()

    def excluded_as(self, moment: datetime) -> "Patron | None":
        """Return the row whose exclusion holds for this person, if any does."""
        return Patron.exclusions_of([self.person.pk], moment).get(self.person.pk)

    def is_excluded(self, moment: datetime) -> bool:
        return self.excluded_as(moment) is not None

    def others_with_document(self) -> set["Patron"]:
        """Return the other patrons with the same document, or the same card but for its zeros."""
        own = list(Patron.objects.filter(pk__in=self.ids))
        alike = Patron.objects.filter(
            models.Q(document_keys__overlap=[key for row in own for key in row.document_keys])
            | models.Q(card__in=[card for row in own for card in spellings(row.card)])
        )
        return {row.person for row in alike.select_related("merged_into")} - {self.person}
