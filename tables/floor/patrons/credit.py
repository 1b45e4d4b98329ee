"""What each patron owes. A marker can be repaid at any table, so it is in the house's stream."""

from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.errors import Refusal
from tables.floor.tray.ledger import Ledger
from tables.models import HOUSE_STREAM, Event, Patron
from tables.records.envelope import Record
from tables.records.payloads import Amount, HousePayload
from tables.trail import reader
from tables.wording.money import from_stored, text_money

_SENTENCES = {
    "issued": gettext_lazy("Marker {number} was issued for {amount}"),
    "chips": gettext_lazy("{amount} was repaid on marker {number} in chips"),
    "cash": gettext_lazy("{amount} was repaid on marker {number} in cash"),
    "passed": gettext_lazy("Marker {number} was passed to the cage"),
    "undone": gettext_lazy("The last step of marker {number} was taken back"),
}
StepName = Literal["issued", "chips", "cash", "passed", "undone"]


def sentence(step: str, number: int, amount: str = "0") -> str:
    return str(_SENTENCES[step]).format(number=number, amount=text_money(amount))


class MarkerNumbered(HousePayload):
    kind = "marker-number"

    number: int
    patron_id: int

    def sentence(self) -> str:
        return _("Marker {number}").format(number=self.number)


class MarkerUpdated(HousePayload):
    kind = "marker-step"

    number: int
    patron_id: int
    step: StepName
    amount: Amount = "0"
    # The event at a table, unless this was at the cage.
    table: str | None = None
    shift: int | None = None
    event: int | None = None

    @property
    def subject(self) -> str:
        return f"credit-{self.patron_id}"

    def sentence(self) -> str:
        return sentence(self.step, self.number, self.amount)


@dataclass
class Marker:
    number: int
    patron_id: int
    records: list[Record] = field(default_factory=list)
    standing: list[Record] = field(default_factory=list)  # those that were not taken back

    @classmethod
    def find(cls, number: int) -> "Marker":
        for record in reader.about(HOUSE_STREAM, f"marker-{number}"):
            return _markers(MarkerNumbered.of(record).patron_id)[number]
        raise Refusal("no-such-marker", "There is no marker {number}.", number=number)

    def _total(self, *steps: str) -> int:
        taken = map(MarkerUpdated.of, self.standing)
        return sum(from_stored(each.amount) for each in taken if each.step in steps)

    @property
    def table(self) -> str:
        """The table where it was issued."""
        return MarkerUpdated.of(self.records[0]).table or ""

    @property
    def amount(self) -> int:
        return self._total("issued")

    @property
    def owed(self) -> int:
        return self.amount - self._total("chips", "cash")

    @property
    def at_cage(self) -> bool:
        return any(MarkerUpdated.of(record).step == "passed" for record in self.standing)

    def check_repayment(self, amount: int, *, at_cage: bool) -> None:
        if amount > self.owed:
            raise Refusal(
                "over-owed", "That is more than is owed on marker {number}.", number=self.number
            )
        if self.at_cage and not at_cage:
            raise Refusal("at-cage", "Marker {number} is at the cage.", number=self.number)
        if at_cage and not self.at_cage:
            raise Refusal("at-table", "Marker {number} is still in the pit.", number=self.number)


def of(patron: Patron) -> list[Marker]:
    return [marker for id in patron.ids for marker in _markers(id).values()]


def owed_without_a_number() -> int:
    """Return what the whole house is still owed on markers that have no number."""
    paperwork = Event.objects.filter(shift__isnull=False)
    lent = paperwork.filter(kind__in=("buy-in", "amendment")).values_list("shift", "body")
    shifts = {shift for shift, body in lent.iterator() if b'"marker"' in bytes(body)}
    shifts.update(paperwork.filter(kind="repayment").values_list("shift", flat=True))
    ledgers = (Ledger.of(shift) for shift in shifts if shift)
    moves = (move for each in ledgers if not each.training for move in each.moves.values())
    return -sum(m.to_tray for m in moves if m.kind in ("marker", "repayment") and not m.marker)


def _markers(patron: int) -> dict[int, Marker]:
    markers: dict[int, Marker] = {}
    for record in reader.about(HOUSE_STREAM, f"credit-{patron}"):
        step = MarkerUpdated.of(record)
        marker = markers.setdefault(step.number, Marker(step.number, patron))
        marker.records.append(record)
        undone = step.step == "undone"
        marker.standing = marker.standing[:-1] if undone else [*marker.standing, record]
    return markers
