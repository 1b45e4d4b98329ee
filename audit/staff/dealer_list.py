"""The list of a period's dealers, and their weeks side by side."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from math import isfinite

from django.db.models import F, Sum
from django.db.models.functions import TruncWeek
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Link, Rate, Section, shown
from audit.core.period import Period
from audit.models import DealerTotal, Stint
from audit.shifts.public import Pace
from audit.staff.measures import MEASURES, Sums, Yardstick, sums_by
from tables.models import Staff
from tables.wording import labels
from tables.wording.money import amount_of

WEEKS = 13  # of a trend


def yardstick_for(period: Period) -> Yardstick:
    pace = Pace.of(Stint.objects.filter(period.shifts))
    return Yardstick(sums_by(F("dealer"), period.shifts, pace), pace)


def rate(value: float) -> Cell:
    return Rate(Decimal(value).quantize(Decimal("0.1"))) if isfinite(value) else ""


def verdict(standing: int) -> str:
    words = {1: _("Above the others"), -1: _("Under the others")}
    return words.get(standing, _("No clear difference"))


def about_ranges(yardstick: Yardstick) -> str:
    message = _(
        "A dealer stands out only if their range and the others' do not overlap. The ranges allow "
        "for the number of dealers who are compared ({count}), so luck alone singles anyone out in "
        "fewer than 1 period of 20. Pace is for a table of {players} players, the house's average. "
        "A difference does not say what caused it."
    )
    players = shown(rate(yardstick.pace.players))
    return message.format(count=len(yardstick.dealers), players=players)


def document(period: Period) -> Document:
    yardstick = yardstick_for(period)
    people = Staff.objects.filter(pk__in=[id for id in yardstick.dealers if id])
    links = {
        staff.pk: Link(staff.name, f"{reverse('dealer', args=[staff.pk])}?{period.query}")
        for staff in people
    }
    sections = [_standing_out(links, yardstick), _dealers(links, yardstick)]
    return Document(_("Dealers"), period.subtitle, f"dealers-{period.file_name}", sections)


def _standing_out(links: dict[int, Link], yardstick: Yardstick) -> Section:
    rows: list[list[Cell]] = [
        [link, str(label), rate(own.value), rate(others.value), verdict(standing)]
        for dealer, link in links.items()
        for name, label in MEASURES.items()
        if (standing := yardstick.standing(dealer, name))
        and (own := yardstick.range_of(name, yardstick.dealers[dealer]))
        and (others := yardstick.range_of(name, yardstick.others(dealer)))
    ]
    columns = _("Dealer"), _("Figure"), _("This dealer"), _("The others"), _("Verdict")
    notes = [*[_("Nobody stands out.")] * (not rows), about_ranges(yardstick)]
    return Section(_("Who stands out"), columns, rows, note=" ".join(notes))


def _dealers(links: dict[int, Link], yardstick: Yardstick) -> Section:
    def per(count: int, each: int, of: int) -> Cell:
        return Rate((Decimal(count) * each / of).quantize(Decimal("0.1"))) if of else ""

    def line(name: Cell, own: Sums) -> list[Cell]:
        rounds, seconds, pace = own["rounds"], own["seconds"], yardstick.range_of("pace", own)
        return [
            *(name, rounds, per(seconds, 1, 3600), per(rounds, 3600, seconds)),
            *(per(own[name], 1000, rounds) for name in ("corrections", "mispays")),
            *(amount_of(own[n]) if n in own else None for n in ("mistakes", *amounts)),
            rate(pace.value) if pace else "",
        ]

    amounts = "tray_variance", "worth"
    rows = [line(link, yardstick.dealers[dealer]) for dealer, link in links.items()]
    columns = [
        *(_("Dealer"), *labels.figures("rounds"), _("Hours"), _("Rounds an hour")),
        *(str(MEASURES[name]) for name in ("corrections", "mispays")),
        *(_("Net of mistakes"), *labels.figures(*amounts), _("Adjusted pace")),
    ]
    note = _(
        "A negative net means that the mistakes favoured players. "
        "Tray variance is given only where two counts bracket that dealer alone."
    )
    worth = _("A correction to a round in play counts under Worth, and not in the net.")
    total = line(_("Total"), yardstick.whole) if rows else []
    notes = " ".join([_("From closed shifts."), note, worth])
    return Section(_("Dealers"), columns, rows, total, notes)


def weekly_sections(period: Period) -> list[Section]:
    """Return every dealer's pace and mistakes, for each of the period's last weeks."""
    monday = period.last - timedelta(days=period.last.weekday(), weeks=WEEKS - 1)
    stated = DealerTotal.objects.filter(period.shifts, gaming_day__gte=monday)
    weeks: dict[int, dict[date, Sums]] = defaultdict(lambda: defaultdict(Counter))
    sums = Sum("rounds"), Sum("seconds"), Sum("corrections"), Sum("mispays")
    for dealer, week, rounds, seconds, *mistakes in stated.values_list(
        "dealer", TruncWeek("gaming_day")
    ).annotate(*sums):
        weeks[dealer][week].update(rounds=rounds, seconds=seconds, mistakes=sum(mistakes))
    mondays = sorted({week for own in weeks.values() for week in own})
    people = list(Staff.objects.filter(pk__in=[id for id in weeks if id]))

    def section(title: str, figure: Callable[[Sums], Cell]) -> Section:
        rows = [[each.name, *(figure(weeks[each.pk][week]) for week in mondays)] for each in people]
        note = _("For each week, under its Monday.")
        return Section(title, [_("Dealer"), *map(shown, mondays)], rows, note=note, is_shaded=True)

    return [
        section(
            _("Dealers' rounds an hour"),
            lambda own: round(3600 * own["rounds"] / own["seconds"]) if own["seconds"] else "",
        ),
        section(
            _("Dealers' mistakes per 1,000 rounds"),
            lambda own: round(1000 * own["mistakes"] / own["rounds"]) if own["rounds"] else "",
        ),
    ]
