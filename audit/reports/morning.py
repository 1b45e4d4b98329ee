"""The morning page: how a gaming day went, who won and lost, and what waits for a decision."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import Literal, NamedTuple

from django.db.models import Count, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Link, Section
from audit.core.period import Period
from audit.inbox.public import KINDS, items_for
from audit.models import Visit
from audit.patrons.public import patron_cell
from audit.reports.usual import Comparison
from tables.models import Patron, Staff, Table
from tables.wording.messages import together
from tables.wording.money import amount_of

MOST = 3  # winners, and losers
Naming = Literal["name", "card"] | None  # how much a reader is told of who a patron is


class Visitor(NamedTuple):
    who: Cell
    net: Cell
    tables: str


class Morning:
    def __init__(self, period: Period, reader: Staff, patrons: Naming) -> None:
        self.period, self.reader, self.naming = period, reader, patrons
        self.compared = Comparison(period)

    def document(self) -> Document:
        sections = [self.compared.section(), self.compared.luck_section(), self._visitors()]
        if not self.compared.day:
            sections = [Section(_("Against the usual"), (), [], note=_("No shift was opened."))]
        return Document(
            _("Morning page"),
            self.period.subtitle,
            f"morning-{self.period.file_name}",
            [*sections, self._decisions()],
            [line[:2] for line in self.compared.lines[:4] if self.compared.day],
        )

    @cached_property
    def _nets(self) -> tuple[Counter[int], dict[int, set[str]]]:
        """Each named person's result at dealt tables, and where they played."""
        visits = Visit.objects.filter(self.period.scope.by(), gaming_day=self.period.last, game="")
        sums = visits.values_list("patron", "patron__merged_into", "table").annotate(Sum("net"))
        nets, tables = Counter[int](), defaultdict(set)
        for patron, merged_into, table, net in sums:
            nets[merged_into or patron] += net
            tables[merged_into or patron].add(table)
        return nets, tables

    def _biggest(self, sign: int) -> list[Visitor]:
        nets, tables = self._nets
        ids = sorted((id for id in nets if sign * nets[id] > 0), key=lambda id: -sign * nets[id])
        patrons = Patron.objects.in_bulk(ids[:MOST])
        return [
            Visitor(self._who(patrons[id]), amount_of(nets[id]), together(sorted(tables[id])))
            for id in ids[:MOST]
        ]

    def _who(self, patron: Patron) -> Cell:
        return patron_cell(patron, self.naming == "name") if self.naming else _("A patron")

    @cached_property
    def winners(self) -> list[Visitor]:
        return self._biggest(1)

    @cached_property
    def losers(self) -> list[Visitor]:
        return self._biggest(-1)

    @property
    def visitors(self) -> list[Visitor]:
        return [*self.winners, *reversed(self.losers)]

    def _visitors(self) -> Section:
        note = _("From the patron's side. Only those who were named at a dealt table are known.")
        columns = _("Patron"), _("Net"), _("Tables")
        title = _("Biggest winners and losers")
        return Section(title, columns, self.visitors, note=note, anchor="patrons")

    @cached_property
    def _waiting(self) -> dict[str, int]:
        """How many open items of each kind the reader's inbox has now, at the chosen venue."""
        items = items_for(self.reader).filter(closed=None)
        if self.period.chosen:
            tables = Table.objects.filter(self.period.scope.by("code")).exclude(venue=None)
            items = items.filter(venues__overlap=list(tables.values_list("venue", flat=True)))
        return dict(items.order_by().values_list("kind").annotate(Count("id")))

    @property
    def waiting(self) -> int:
        return sum(self._waiting.values())

    def _decisions(self) -> Section:
        kinds = sorted(self._waiting, key=lambda name: (not KINDS[name].is_urgent, name))
        rows: list[list[Cell]] = [
            [Link(str(KINDS[name].title), reverse("inbox")), self._waiting[name]] for name in kinds
        ]
        note = "" if rows else _("None.")
        return Section(_("Decisions that wait"), (_("Kind"), _("Count")), rows, note=note)
