"""The reports on patrons: their ratings, the cash log, and the markers that are owed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cache

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import (
    LONG,
    Cell,
    Link,
    Remark,
    Section,
    not_applicable,
    only_the_last,
)
from audit.core.people import note_text
from audit.core.period import Period
from audit.models import CashCase, Loan, Payment, Stake, Visit
from audit.patrons import alerts, cash
from audit.patrons.cases import WITH_PATRONS, with_totals
from audit.patrons.rating import FROM_ROUNDS, Rating, Terms
from tables.models import HOUSE_STREAM, Game, House, Note, Patron, Policy, Role
from tables.models.game import game_name
from tables.wording import labels, steps
from tables.wording.messages import together
from tables.wording.money import amount_of

FILES_NOTHING = gettext_lazy("Pitbook files nothing with any authority. The house has to do that.")
DIRECTIONS = {"in": gettext_lazy("Cash in"), "out": gettext_lazy("Cash out")}
COUNTED = {"in": gettext_lazy("Counted in"), "out": gettext_lazy("Counted out")}
_RATED = Rating._fields[: Rating._fields.index("comp_allowance") + 1]
_FROM_BETS = ("rounds", "wagered", "average_bet", "theoretical_win", "comp_allowance", "estimated")
AGES = ((0, 7), (8, 30), (31, 90), (91, None))  # in days


def patron_cell(patron: Patron, names: bool) -> Cell:
    """Return a link with the patron's name, or without `names` only their card's number."""
    person = patron.person
    if not names:
        return person.card
    text = " ".join(filter(None, [person.card, person.name or person.description]))
    return Link(text, reverse("patron", args=[person.pk]))


def patrons_in(round: str) -> list[tuple[str, Link]]:
    """Return who bet where, by card number. The name is on their page, where a look is recorded."""
    stakes = Stake.objects.filter(round=round).select_related("visit__patron__merged_into")
    return [
        (steps.place(stake.seat, stake.spot), Link(who.card, reverse("patron", args=[who.pk])))
        for stake in stakes.order_by("seat", "-spot")
        for who in [stake.visit.patron.person]
    ]


def rating_columns() -> list[str]:
    """Return the headings for `rated`. Only a house that has counted tables has the last two."""
    estimates = [_("Of that win, estimated"), _("Rated from")] if Game.objects.exists() else []
    return [
        _("Minutes"),
        *labels.figures("rounds", "wagered"),
        _("Average bet"),
        _("Largest bet"),
        *labels.figures("buy_ins"),
        _("Chips taken away"),
        _("Patron's net"),
        *labels.figures("theoretical_win"),
        _("Comp allowance"),
        *estimates,
    ]


def rated(visits: Iterable[Visit], terms: Terms) -> list[Cell]:
    visits = list(visits)
    rating = Rating.of(visits, terms)
    cells: dict[str, Cell] = {name: getattr(rating, name) for name in _RATED}
    cells["taken_away"] = "" if rating.taken_away is None else rating.taken_away
    if not terms.has_estimates:
        return [*cells.values()]
    cells["estimated"] = rating.estimated_theoretical_win
    if all(visit.game for visit in visits):
        cells |= dict.fromkeys(FROM_ROUNDS, not_applicable())
    if all(visit.is_unrated for visit in visits):
        cells |= dict.fromkeys(_FROM_BETS, Remark(_("not rated")))
    kinds = {(bool(visit.game), bool(visit.estimates)): visit for visit in visits}.values()
    return [*cells.values(), _(", ").join(sorted({*map(_basis, kinds)}))]


def _basis(visit: Visit) -> str:
    if not visit.game:
        return _("real bets")
    return _("an estimate") if visit.estimates else _("not rated")


def _theoretical_win(cells: list[Cell]) -> Decimal:
    cell = cells[_RATED.index("theoretical_win")]
    return cell if isinstance(cell, Decimal) else Decimal(0)  # they were not rated


def ratings(period: Period, names: bool) -> list[Section]:
    terms, by_person = Terms(), defaultdict(list)
    visits = list(Visit.objects.filter(period.shifts))
    patrons = Patron.objects.select_related("merged_into").in_bulk({v.patron_id for v in visits})
    for visit in visits:
        by_person[patrons[visit.patron_id].person].append(visit)
    cells = {p: rated(own, terms) for p, own in by_person.items()}
    best = sorted(cells, key=lambda p: (-_theoretical_win(cells[p]), p.pk))
    rows = [[patron_cell(p, names), len(by_person[p]), *cells[p]] for p in best]
    total = [_("Total"), len(visits), *rated(visits, terms)] if rows else []
    columns = [_("Visits"), *rating_columns()]
    sections = [Section(_("Ratings"), [_("Patron"), *columns], rows, total)]
    if any(visit.game for visit in visits):
        games, name_of = defaultdict(list), cache(game_name)
        for visit in visits:
            games[name_of(visit.game)].append(visit)
        lines = [[name, len(own), *rated(own, terms)] for name, own in sorted(games.items())]
        note = _("The net and the largest bet are only of play that was dealt card by card.")
        sections.append(Section(_("By game"), [_("Game"), *columns], lines, total, note))
    return sections


def flags(day: cash.Day) -> str:
    raised = {
        _("Not identified"): day.needs_identifying,
        _("Just under a threshold"): day.stays_just_under,
        _("Little play"): day.has_little_play(),
    }
    return together(flag for flag, is_raised in raised.items() if is_raised)


def place(stream: str) -> str:
    return _("The cage") if stream == HOUSE_STREAM else stream


def people_by_day(period: Period) -> dict[date, int]:
    """Return how many patrons paid or were paid on each of a period's days, the latest first."""
    within = Q(gaming_day__range=(period.first, period.last)) & period.scope.by("stream")
    days = Payment.objects.filter(within).values_list("gaming_day").order_by("-gaming_day")
    return dict(days.annotate(Count("patron", distinct=True)))


def _first_on_page(period: Period) -> date:
    """Return the first of the latest days that fill a page. No day is cut short."""
    listed = 0
    for day, people in people_by_day(period).items():
        if listed >= LONG:
            return day + timedelta(days=1)
        listed += people
    return period.first


def cash_log(period: Period, names: bool, in_full: bool) -> list[Section]:
    """List each day's cash at the period's tables. Its flags go by the day in the whole house."""
    limits, within = Policy.objects.get().thresholds, (period.first, period.last)
    first = period.first if in_full else _first_on_page(period)
    days = cash.days(Payment.objects.filter(gaming_day__range=(first, period.last)), limits)
    rows: list[list[Cell]] = []
    for day in sorted(days, key=lambda day: (day.day, -day.most)):
        here = replace(day, payments=[p for p in day.payments if period.scope.has(p.stream)])
        if here.payments and ((raised := flags(day)) or day.person):
            person = patron_cell(day.person, names) if day.person else _("Nobody is named")
            where = together(dict.fromkeys(place(each.stream) for each in here.payments))
            sums = [amount_of(here.cash(direction)) for direction in DIRECTIONS]
            counted = [amount_of(day.total(direction)) for direction in DIRECTIONS]
            rows.append([day.day, person, where, len(here.payments), *sums, raised, *counted])
    columns = [_("Gaming day"), _("Patron"), _("Where"), _("Payments")]
    columns += [*map(str, DIRECTIONS.values()), _("Flags"), *map(str, COUNTED.values())]
    note = _("Counted is all that counts towards the thresholds that day, in the whole house.")
    note = f"{note} {FILES_NOTHING}" if rows else ""
    if first > period.first:
        note = f"{only_the_last(len(rows), len(rows) + 1)} {note}"
    log = Section(_("The cash log"), columns, rows, note=note)
    if not period.scope.is_whole_house:  # a case is about a day's cash in all the house
        return [log]
    return [log, cases(WITH_PATRONS.filter(gaming_day__range=within).order_by("id"), names)]


def cases(found: Iterable[CashCase], names: bool) -> Section:
    listed = with_totals(found)
    notes = Note.objects.in_bulk({case.reference for case, _total in listed})
    still_open = Link(labels.label("open"), reverse("cash-cases"))
    rows: list[list[Cell]] = [
        [
            case.gaming_day,
            patron_cell(case.patron, names) if case.patron else _nobody(case, names),
            str(COUNTED[case.direction]),
            amount_of(total),
            note_text(notes.get(case.reference)) if case.closed else still_open,
        ]
        for case, total in listed
    ]
    columns = _("Gaming day"), _("Patron"), _("Kind"), _("Amount"), _("Reference")
    return Section(_("Cash cases"), columns, rows)


def _nobody(case: CashCase, names: bool) -> Cell:
    message = _("Nobody is named, at {table}").format(table=case.table)
    return Link(message, alerts.naming_url(case.table, case.gaming_day)) if names else message


def loans(found: Iterable[Loan], names: bool) -> Section:
    rows: list[list[Cell]] = [
        [
            Link(str(loan.number), reverse("marker", args=[loan.number])),
            patron_cell(loan.patron, names),
            loan.issued,
            _age(loan),
            place(HOUSE_STREAM if loan.at_cage else loan.table),
            amount_of(loan.amount),
            amount_of(loan.owed),
        ]
        for loan in found
    ]
    columns = _("Marker"), _("Patron"), _("Issued"), _("Days"), _("Where"), _("Amount"), _("Owed")
    return Section(_("Markers"), columns, rows)


def _age(loan: Loan) -> int:
    house = House.current()
    return (house.gaming_day(timezone.now()) - house.gaming_day(loan.issued)).days


def outstanding(period: Period, names: bool) -> list[Section]:
    owing = (
        Loan.objects.filter(period.scope.by(), owed__gt=0)
        .select_related("patron__merged_into")
        .order_by("issued")
    )

    def line(label: str, own: Sequence[Loan]) -> list[Cell]:
        return [label, len(own), amount_of(sum(loan.owed for loan in own))]

    rows = [
        line(
            f"{low}\u2013{high}" if high else f"{low}+",
            [loan for loan in owing if low <= _age(loan) <= (high or _age(loan))],
        )
        for low, high in AGES
    ]
    columns, total = (_("Days"), _("Markers"), _("Owed")), line(_("Total"), list(owing))
    return [Section(_("By age"), columns, rows, total), loans(owing, names)]


READERS = (Role.SUPERVISOR, Role.MANAGER, Role.COMPLIANCE, Role.AUDITOR)
