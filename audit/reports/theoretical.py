"""The theoretical win of a period's shifts, table by table."""

from collections import defaultdict
from decimal import Decimal

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.period import Period
from audit.models import Result
from tables.wording import labels


def section(period: Period) -> Section:
    wanted = "table", "report__figures__theoretical_win", "report__figures__hand_win"
    tables: dict[str, list[tuple[Decimal, Decimal]]] = defaultdict(list)
    for table, expected, won in (
        Result.objects.filter(period.shifts).values_list(*wanted).iterator()
    ):
        if expected is not None:
            tables[table].append((Decimal(str(expected)), Decimal(str(won))))
    rows = [_line(table, tables[table]) for table in sorted(tables, key=lambda t: (len(t), t))]
    total = _line(_("Total"), [shift for own in tables.values() for shift in own]) if rows else []
    columns = (
        _("Table"),
        _("Shifts"),
        *labels.figures("hand_win", "theoretical_win"),
        _("Hand win above that"),
    )
    note = _("From closed shifts whose reports have it. It is for best play from a full shoe.")
    return Section(str(labels.FIGURES["theoretical_win"]), columns, rows, total, note)


def _line(label: str, shifts: list[tuple[Decimal, Decimal]]) -> list[Cell]:
    expected, won = (sum(column, Decimal(0)) for column in zip(*shifts, strict=True))
    return [label, len(shifts), won, expected, won - expected]
