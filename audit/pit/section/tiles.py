"""The counted tables that a supervisor works, each with who is on its seats."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core import indexing
from audit.core.documents.document import shown
from audit.inbox.public import Entry, entries, items_for, pressing_first
from audit.models import Sitting, Visit
from audit.patrons.public import estimates_of
from tables.blackjack.spots import MAIN
from tables.floor import states
from tables.floor.patrons.ratings import WRITTEN_UP_WITHIN
from tables.floor.state import TableState
from tables.models import Patron, Staff, Table
from tables.models.game import game_name
from tables.pages.base import scope_of
from tables.wording.money import money

LEFT_OUT = "left-out-of-section"  # the key in the session of the tables that were unticked


class Seat(NamedTuple):
    number: int
    patron: Patron | None = None
    is_excluded: bool = False
    average_bet: int | None = None

    @property
    def who(self) -> str:
        return _who(self.patron) if self.patron else ""


class Tile(NamedTuple):
    state: TableState
    dealer: Staff | None
    seats: list[Seat]

    @property
    def game(self) -> str:
        return game_name(self.state.setup.game)


def counted_tables(request: HttpRequest) -> list[str]:
    own = Table.objects.filter(scope_of(request).by("code")).exclude(game=None)
    return sorted(own.values_list("code", flat=True), key=lambda code: (len(code), code))


def tiles_of(codes: list[str]) -> list[Tile]:
    tables = [states.current(code) for code in codes]
    dealers = Staff.objects.in_bulk({state.dealer for state in tables})
    seated = {each.patron for state in tables for each in state.seated}
    patrons = Patron.objects.select_related("merged_into").in_bulk(seated)
    there = Sitting.objects.filter(table__in=codes, spot=MAIN, end_seq=Sitting.STILL_THERE)
    visits = {(each.table, each.seat): each.visit for each in there.select_related("visit")}

    def seat(state: TableState, number: int) -> Seat:
        if (sitter := state.seated_at(number)) is None:
            return Seat(number)
        bet = _average_bet(visits.get((state.table, number)))
        return Seat(number, patrons[sitter.patron].person, sitter.excluded, bet)

    return [
        Tile(each, dealers.get(each.dealer), [seat(each, n + 1) for n in range(each.setup.seats)])
        for each in tables
    ]


def alerts_at(codes: list[str], reader: Staff) -> dict[str, list[Entry]]:
    """Return each table's open items that the pit is told of, such as a guest to identify."""
    items, found = items_for(reader).filter(table__in=codes, closed=None), defaultdict(list)
    for entry in entries(pressing_first(items)[:200], reader):
        if entry.kind.is_in_pit:
            found[entry.item.table].append(entry)
    return found


def ended_visits(table: str) -> Iterator[tuple[str, str]]:
    """Yield the id and a description of each visit that may still be rated, the last first."""
    indexing.keep_up()
    lately = Visit.objects.filter(table=table, opened__gt=timezone.now() - WRITTEN_UP_WITHIN)
    ended = lately.exclude(closed=None).exclude(game="").select_related("patron__merged_into")
    for visit in ended.order_by("-closed"):
        bet = _average_bet(visit)
        rating = _("not rated") if bet is None else money(bet)
        yield visit.pk, f"{shown(_who(visit.patron.person))} · {shown(visit.opened)} · {rating}"


def _who(patron: Patron) -> str:
    return patron.name or patron.description or patron.card


def _average_bet(visit: Visit | None) -> int | None:
    return estimates_of(visit)[-1].average_bet if visit and visit.estimates else None
