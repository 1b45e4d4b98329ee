"""Functions of earlier releases that took or gave dicts, written on top of the typed payloads.

They are reached through `moves.py`, and new code has no use for them.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import models

from tables.blackjack.spots import Bet
from tables.floor import approvals, book
from tables.floor.cards.dealing import CardDealt
from tables.floor.house.descriptions import RowSaved, described
from tables.floor.kinds import Sender, TablePayload
from tables.floor.setup import StoredChip
from tables.floor.snapshots import StateCarried, TableSetUp
from tables.floor.state import TableState
from tables.floor.tray import slips
from tables.floor.tray.counts import TrayCounted, total_of
from tables.floor.tray.ledger import ledger_kinds
from tables.models import Chip, Staff, Table
from tables.records.envelope import Data, Head
from tables.records.payloads import UntypedAct, decoded, encoded
from tables.records.rounds import StoredBet
from tables.wording import labels
from tables.wording.money import stored


def _describing(saved: type[RowSaved[Any]]) -> Callable[[models.Model], Data]:
    return lambda row: encoded(saved.facts_of(row))


DESCRIPTIONS = {saved.kind: (saved.model, _describing(saved)) for saved in described()}
LEDGER_KINDS = ledger_kinds()
NAMES = labels.TOTALS | {
    code: labels.label(code) for code in ("fill", "credit", "confirmed", "settled", "void")
}


def admit(state: TableState, act: UntypedAct, origin: Sender) -> list[UntypedAct]:
    return [event.untyped() for event in book.admit(state, TablePayload.parse(*act), origin)]


def check(state: TableState, act: UntypedAct, origin: Sender) -> list[UntypedAct]:
    return [event.untyped() for event in TablePayload.parse(*act).check(state, origin)]


def with_approval_of_call(state: TableState, act: UntypedAct, origin: Sender) -> Sender:
    return approvals.with_approval_of_call(state, TablePayload.parse(*act), origin)


def card(state: TableState, entry: Data) -> UntypedAct:
    return CardDealt.from_stored(entry).in_its_place(state).untyped()


def totalled(state: TableState, entry: Data) -> Data:
    return entry | {"total": total_of(state, entry["chips"])} if "chips" in entry else entry


def counted(state: TableState, entry: Data, origin: Sender) -> Data:
    return entry | TrayCounted.from_stored(entry).counted(state, origin).as_stored()


def record(kind: str, entry: Data, by: Staff | None, now: datetime | None = None) -> None:
    book.enter_at_house(UntypedAct(kind, entry), Sender(by.pk if by else None), now=now)


def issue(table: str, entry: Data, origin: Sender, now: datetime | None = None) -> book.Outcome:
    return slips.issue(table, entry["type"], entry["chips"], origin, now)


def place_of(number: int) -> Data:
    found = slips.SlipNumbered.find(number)
    return found.as_stored() if found else {"number": number}


def parse_bets(data: list[Data], decimals: int) -> list[Bet]:
    return [bet.placed(decimals) for bet in decoded(data, list[StoredBet])]


def bet_data(bet: Bet, decimals: int) -> Data:
    return encoded(StoredBet.of(bet, decimals))


def chip_data(chip: Chip) -> Data:
    return encoded(StoredChip(stored(chip.value), chip.colour))


def table_data(table: Table) -> Data:
    return TableSetUp.of_table(table).as_stored()


def as_carry(self: TableState) -> Data:
    return StateCarried.of_state(self).as_stored()


def _from_carry(cls: type[TableState], table: str, head: Head, carry: Data) -> TableState:
    return StateCarried.from_stored(carry).as_state(table, head)


from_carry = classmethod(_from_carry)
