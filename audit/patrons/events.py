"""The house's events about patrons' cash, and about who has looked at them."""

from datetime import date, timedelta
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import HOUSE_STREAM, Event
from tables.records.payloads import Amount, HousePayload
from tables.wording.money import text_money

ONE_LOOK = timedelta(minutes=10)  # a page that is reloaded within it is not recorded again


class CashAtCage(HousePayload):
    kind = "cage-cash"

    patron_id: int
    direction: Literal["in", "out"]
    amount: Amount
    replaces: int | None = None  # the seq of one that was mistyped

    def sentence(self) -> str:
        message = _("Cash in: {amount}") if self.direction == "in" else _("Cash out: {amount}")
        return message.format(amount=text_money(self.amount))


class BuyInNamed(HousePayload):
    kind = "buy-in-named"

    payment: str
    patron_id: int

    def sentence(self) -> str:
        return _("A buy-in was patron {id}'s").format(id=self.patron_id)


class CaseOpened(HousePayload):
    kind = "cash-case"

    patron_id: int | None
    day: date
    direction: Literal["in", "out"]
    amount: Amount
    table: str | None = None  # where the payments were, if nobody was named for them

    def sentence(self) -> str:
        return _("A cash case was opened")


class CaseClosed(HousePayload):
    kind = "cash-case-closed"

    case: int
    note: str  # the reference

    def sentence(self) -> str:
        return _("A cash case was closed")


class PatronsImported(HousePayload):
    """Only older houses have these. `FileImported` has taken its place."""

    kind = "patrons-imported"

    added: int
    changed: int

    def sentence(self) -> str:
        return _("Patrons added: {added}. Changed: {changed}.").format(
            added=self.added, changed=self.changed
        )


class PatronSeen(HousePayload):
    kind = "patron-seen"

    what: str
    patron_id: int | None = None  # None is a list of them

    def sentence(self) -> str:
        if self.patron_id is None:
            return _("A list of patrons was looked at")
        return _("Patron {id} was looked at").format(id=self.patron_id)


class PatronNoted(HousePayload):
    kind = "patron-noted"

    patron_id: int
    note: str

    def sentence(self) -> str:
        return _("A note was added on patron {id}").format(id=self.patron_id)


class WatchSet(HousePayload):
    kind = "patron-watch"

    patron_id: int
    watched: bool
    note: str | None = None  # the instruction to the pit

    def sentence(self) -> str:
        message = _("Patron {id} is watched") if self.watched else _("Patron {id} is not watched")
        return message.format(id=self.patron_id)


class PersonErased(HousePayload):
    kind = "erased"

    notes: int
    patron_id: int | None = None
    staff: int | None = None

    def sentence(self) -> str:
        return _("A person's details were erased")


def record_look(what: str, by: int | None, patron: int | None = None) -> None:
    seen, subject = PatronSeen(what, patron), f"seen-{patron or what}"
    lately = Event.objects.filter(
        stream=HOUSE_STREAM, subject=subject, time__gt=timezone.now() - ONE_LOOK
    )
    is_recorded = any(r.by == by and PatronSeen.of(r) == seen for r in lately.records())
    if what == "export" or not is_recorded:
        book.enter_at_house(seen, Sender(by), subject)
