"""Every result explained: for a patron, a dealer, a table, a shift or a period."""

from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Document, Link, Rate, Section
from audit.core.period_form import PeriodForm
from audit.models import Share, Shift, Shoe
from audit.patrons.public import patron_cell
from audit.protection import documents, luck
from audit.protection.survey.parts import Parts
from audit.rounds.public import dealer_field, patron_with
from tables.models import Patron, Staff
from tables.models.card_numbers import LONGEST_SWIPE
from tables.wording import labels
from tables.wording.money import amount_of

MOST_LISTED = 100
PARTS = {
    "edge": gettext_lazy("The rules' edge"),
    "timing": gettext_lazy("Bet timing"),
    "play": gettext_lazy("Players' choices"),
    "corrections": gettext_lazy("Corrections"),
    "luck": gettext_lazy("Luck"),
    "side": gettext_lazy("Side bets and tips"),
    "adjustments": labels.FIGURES["adjustments"],
}


class Selection(PeriodForm):
    dealer = dealer_field()
    patron = forms.CharField(
        label=gettext_lazy("Card number"), required=False, max_length=LONGEST_SWIPE
    )
    shift_id = forms.ModelChoiceField(Shift.objects.all(), required=False, widget=forms.HiddenInput)

    def clean_patron(self) -> Patron | None:
        return patron_with(self.cleaned_data["patron"])

    @property
    def person(self) -> Patron | None:
        patron: Patron | None = self.cleaned_data["patron"]
        return patron and patron.person

    def shares(self) -> QuerySet[Share]:
        data, shift = self.cleaned_data, self.cleaned_data["shift_id"]
        wanted = {
            "dealer": data["dealer"],
            "patron__in": self.person and self.person.ids,
        }
        within = (
            Share.objects.filter(self.period.scope.by(), shift=shift.pk)
            if shift
            else luck.shares_in(self.period)
        )
        return within.filter(**{name: value for name, value in wanted.items() if value})

    def last_surveyed_day(self) -> date | None:
        """Return the last day that has a surveyed shoe, or None if the chosen days have one."""
        newest = Share.objects.filter(self.period.scope.by()).order_by("-shift").values("shift")[:1]
        shift = None if self.shares().exists() else Shift.objects.filter(pk__in=newest).first()
        return shift.gaming_day if shift else None

    def shoes(self) -> QuerySet[Shoe]:
        return Shoe.objects.filter(pk__in=self.shares().values("shoe")).order_by("began")

    @property
    def subtitle(self) -> str:
        data, shift = self.cleaned_data, self.cleaned_data["shift_id"]
        period = (
            self.period._replace(first=shift.gaming_day, last=shift.gaming_day)
            if shift
            else self.period
        )
        dealer = Staff.objects.filter(pk=data["dealer"] or 0).first()
        named = (
            shift and f"{_('Shift')} {shift.pk}",
            dealer,
            self.person and self.person.card,
        )
        return " · ".join([period.subtitle, *map(str, filter(None, named))])

    @property
    def file_name(self) -> str:
        shift = self.cleaned_data["shift_id"]
        return f"shift-{shift.pk}" if shift else self.period.file_name


def document(chosen: Selection, names: bool) -> Document:
    shares, shared = chosen.shares(), chosen.person is None
    whole, asked = luck.total(shares), chosen.data

    def listed(title: str, part: str, label: Any, shared: bool = shared) -> Section:
        each = luck.by(shares.exclude(**{part: None}), F(part))
        luckiest = sorted(each, key=lambda key: -each[key].luck_z(shared=shared))
        named = label(luckiest[:MOST_LISTED])
        rows = [_line(named[key], each[key], shared) for key in luckiest[:MOST_LISTED]]
        return Section(title, _columns(), rows)

    def narrowed(text: object, **more: object) -> Cell:
        query = {name: asked[name] for name in chosen.fields if asked.get(name)}
        return Link(str(text), reverse("luck", query=query | more))

    def tables(codes: list[str]) -> dict[str, Cell]:
        return {code: narrowed(code, table=code) for code in codes}

    def dealers(ids: list[int]) -> dict[int, Cell]:
        return {id: narrowed(row, dealer=id) for id, row in Staff.objects.in_bulk(ids).items()}

    def patrons(ids: list[int]) -> dict[int, Cell]:
        return {id: patron_cell(row, names) for id, row in Patron.objects.in_bulk(ids).items()}

    note = _(
        "All figures are from the house's side, so a minus is the players' gain, and those who did "
        "best against the house come first. Luck is what the other parts leave unexplained."
    )
    by_table = listed(_("By table"), "table", tables)
    verdict, found = luck.luck_section(shares, shared), _findings(chosen, names)
    if found.rows:
        message = _("There are open findings here too. A leak can hide inside the band.")
        verdict = verdict._replace(note=f"{verdict.note} {message}")
    sections = [
        verdict,
        found,
        by_table._replace(
            total=_line(_("Total"), whole, shared) if by_table.rows else (), note=note
        ),
        listed(_("By dealer"), "dealer", dealers),
        listed(_("By patron"), "patron", patrons, shared=False)._replace(
            note=_("Bettors with no name are not listed.")
        ),
    ]
    sections = [each for each in sections if each.rows or each is sections[0]]
    headlines = zip(_columns()[1:], _line("", whole, shared)[1:], strict=True)
    return Document(
        _("Luck or leak"),
        chosen.subtitle,
        f"luck-{chosen.file_name}",
        [*sections, luck.left_out(chosen.shoes())],
        [(label, figure) for label, figure in headlines if figure][1:-1],
    )


def _findings(chosen: Selection, names: bool) -> Section:
    shares = chosen.shares()
    tables = list(shares.values_list("table", flat=True).distinct())
    own = documents.queue(chosen.reader.scope).filter(tables__overlap=tables)
    if chosen.person:
        own = own.filter(Q(patron__in=chosen.person.ids) | Q(kind="short-shoe"))
    section = documents.listing(_("Findings"), own[:MOST_LISTED], names)
    misleads = _("Bet timing assumes a full shoe, so it misleads at a table with missing cards.")
    return section._replace(note=misleads) if own.filter(kind="short-shoe").exists() else section


def _columns() -> list[str]:
    return [
        "",
        *labels.figures("first_bets"),
        _("House's win"),
        *map(str, PARTS.values()),
        _("Luck in standard deviations"),
    ]


def _line(label: Cell, parts: Parts, shared: bool) -> list[Cell]:
    explained, z = parts.explained(), -parts.luck_z(shared=shared)
    amounts = parts.wagered, -parts.net, *(-explained[name] for name in PARTS)
    return [label, *map(amount_of, amounts), Rate(Decimal(f"{z:z.1f}"))]
