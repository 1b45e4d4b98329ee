"""The theoretical win of a period's shifts, table by table and for each side bet."""

from itertools import starmap

from django.db.models import Count, Sum
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.period import Period
from audit.models import Result, SideBetTotal
from audit.shifts.public import SideBetSums, side_bet_sections
from tables.wording import labels
from tables.wording.money import amount_of


def section(period: Period) -> Section:
    stated = Result.objects.filter(period.shifts, theoretical_win__isnull=False)
    sums = stated.values_list("table").annotate(
        Count("shift"), Sum("hand_win"), Sum("theoretical_win")
    )
    tables = sorted(sums, key=lambda row: (len(row[0]), row[0]))
    rows = [_line(*table) for table in tables]
    total = _line(_("Total"), *(sum(row[n] for row in tables) for n in (1, 2, 3))) if rows else []
    columns = (
        _("Table"),
        _("Shifts"),
        *labels.figures("hand_win", "theoretical_win"),
        _("Hand win above that"),
    )
    note = _("From closed shifts whose reports have it. It is for best play from a full shoe.")
    return Section(str(labels.FIGURES["theoretical_win"]), columns, rows, total, note)


def of_side_bets(period: Period) -> list[Section]:
    spots = SideBetTotal.objects.filter(period.shifts).values_list("spot")
    sums = spots.annotate(Sum("wagered"), Sum("hand_win"), Sum("theoretical_win"))
    return side_bet_sections(starmap(SideBetSums, sums), _("From closed shifts."))


def _line(label: str, shifts: int, won: int, expected: int) -> list[Cell]:
    return [label, shifts, *map(amount_of, (won, expected, won - expected))]
