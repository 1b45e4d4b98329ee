"""What other pages show of patrons."""

from django import template
from django.utils import timezone

from audit.core.documents.document import Cell, Link
from audit.models import CashCase, Stake
from audit.patrons import alerts, documents
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Staff
from tables.wording.steps import place

register = template.Library()


@register.simple_tag
def patron_alerts(reader: Staff) -> list[alerts.Alert]:
    return alerts.current(timezone.now(), reader.scope)


@register.simple_tag
def open_cash_cases() -> int:
    return CashCase.objects.filter(closed=None).count()


@register.simple_tag
def patrons_in(round: str, reader: Staff) -> list[tuple[str, Cell]]:
    """By card number. The name is on the patron's page, where a look is recorded."""
    stakes = Stake.objects.filter(round=round).select_related("visit__patron__merged_into")
    found: list[tuple[str, Cell]] = []
    for stake in stakes.order_by("seat", "-spot"):
        person = stake.visit.patron.person
        named = documents.patron_cell(person, reader.holds(*SEE_NAMES))
        url = named.url if isinstance(named, Link) else ""
        found.append((place(stake.seat, stake.spot), Link(person.card, url)))
    return found
