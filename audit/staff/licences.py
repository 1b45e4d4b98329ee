"""Staff whose licences have run out, or are about to."""

from datetime import timedelta

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.visible_staff import staff_at
from tables.models import House, Staff

WARNS = timedelta(days=60)  # ahead


def expiring(reader: Staff) -> Section:
    """List the licences that run out soon, of those who work at the reader's tables."""
    today = House.current().gaming_day(timezone.now())
    due = staff_at(reader.scope).filter(is_active=True, licence_until__lte=today + WARNS)
    rows: list[list[Cell]] = [
        [each.name, each.licence, last, _("Expired") if last < today else (last - today).days]
        for each in due.order_by("licence_until")[:100]
        if (last := each.licence_until)
    ]
    columns = (
        _("Name"),
        capfirst(_("licence number")),
        capfirst(_("licensed until")),
        _("Days left"),
    )
    return Section(_("Licences that run out"), columns, rows)
