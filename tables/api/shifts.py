"""Who works a table, and when: shifts and dealers."""

from typing import ClassVar

from django.utils.translation import gettext as _
from rest_framework import serializers

from tables.api import requests
from tables.api.base import Serving
from tables.api.callers import TABLET
from tables.api.fields import AmountField, ChipsField
from tables.api.posting import AuthorizedView, TablePostView, documented
from tables.api.problems import Problem
from tables.blackjack.money import format_amount
from tables.floor import job_requests, states
from tables.floor.access import pins
from tables.floor.book import Outcome
from tables.floor.kinds import Sender, TablePayload
from tables.floor.shifts.working import ChangeShift, DealerChanged, ShiftClosed, ShiftOpened
from tables.floor.tray.amendments import FigureAmended
from tables.floor.tray.counts import TrayCounted, WithChips
from tables.floor.tray.ledger import Ledger
from tables.models import Role
from tables.models.lockout import LockedOut
from tables.records.envelope import Data, Record
from tables.wording.money import stored


class Supervised(requests.TablePost):
    supervisor = requests.Credentials(required=False, help_text="With a tablet's token.")


class SupervisorsView(AuthorizedView):
    """A supervisor's own act, with their token or with their PIN on the table's tablet."""

    roles = frozenset({TABLET, Role.SUPERVISOR})
    serving = Serving.PAPERWORK
    serializer_class: ClassVar[type[requests.TablePost]] = Supervised

    def authorized(self, sender: Sender, data: Data) -> Sender:
        if self.caller.staff:
            return sender
        if "supervisor" not in data:
            raise Problem(403, "forbidden", _("This needs a supervisor's token, or their PIN."))
        return sender._replace(staff=self.identified(data["supervisor"], Role.SUPERVISOR))


class Witnessed(Supervised):
    witness = requests.Credentials(
        required=False, help_text="The second person. For a count, a dealer."
    )


class MayBeAlone(Witnessed):
    reason = serializers.CharField(
        required=False, max_length=500, help_text="At a lone table, in place of both PINs."
    )


class MayCount(MayBeAlone):
    chips = ChipsField(required=False, help_text="The tray's count. It needs a witness.")


class Closing(MayCount):
    terminal = AmountField(required=False, help_text="The card terminal's own total for the shift.")


class Counting(MayBeAlone):
    chips = ChipsField()


class CountedView(SupervisorsView):
    """An act that a second person confirms. If it is a count, its answer has the variance."""

    serializer_class: ClassVar[type[requests.TablePost]] = MayCount
    kind: ClassVar[str]
    witnesses: ClassVar[tuple[Role, ...]] = (Role.DEALER,)

    def authorized(self, sender: Sender, data: Data) -> Sender:
        has_nobody = self.caller.device and not data.keys() & {"supervisor", "witness"}
        if has_nobody and states.current(self.kwargs["table"]).setup.lone:
            return sender._replace(alone=True)
        sender = super().authorized(sender, data)
        if "witness" not in data:
            return sender
        return sender._replace(approver=self.identified(data["witness"], *self.witnesses))

    def payload(self, data: Data) -> TablePayload:
        terminal = {"terminal": stored(data["terminal"])} if "terminal" in data else {}
        return TablePayload.parse(self.kind, {"chips": data.get("chips"), **terminal})

    def accepted(self, outcome: Outcome) -> None:
        if closed := _closed_by(outcome.record):
            job_requests.request("audit.reconcile", closed)

    def more(self, outcome: Outcome) -> Data:
        record, closed = outcome.record, _closed_by(outcome.record)
        counted = TablePayload.of(record)
        is_opener = isinstance(counted, ShiftOpened) or (
            isinstance(counted, FigureAmended) and counted.figure == "opener"
        )
        if not isinstance(counted, WithChips) or not counted.total or (is_opener and not closed):
            return {}
        shift = closed or record.shift or 0
        ledger = Ledger.of(shift)
        count = next((each for each in ledger.counts if each.seq == record.seq), ledger.closer)
        expected = count and ledger.expected(count.seq, count.played)
        decimals = outcome.state.setup.decimals
        variance = (
            format_amount(count.total - expected, decimals)
            if count and isinstance(expected, int)
            else None
        )
        tray = {"shift": shift, "counted": counted.total, "variance": variance}
        if ledger.game and count:
            win = ledger.estimated_win(count)
            tray["estimated_win"] = None if win is None else format_amount(win, decimals)
        if ledger.terminal is not None:
            over = ledger.terminal - ledger.total("cashless")
            tray["terminal_variance"] = format_amount(over, decimals)
        return {"tray": tray}


def _closed_by(record: Record) -> int | None:
    """Return the shift that an act closed, given the act's last event, or None."""
    match TablePayload.of(record):
        case ShiftClosed():
            return record.shift
        case ShiftOpened(follows=closed):
            return closed
    return None


@documented("open_shift", "Open a shift")
class OpenShiftView(CountedView):
    kind = ShiftOpened.kind


@documented("close_shift", "Close the shift and have it reconciled")
class CloseShiftView(CountedView):
    serializer_class = Closing
    kind = ShiftClosed.kind


@documented("change_shift", "Close the shift, and open the next with its closer")
class ChangeShiftView(CountedView):
    serializer_class = Closing
    kind = ChangeShift.kind


@documented("count_tray", "Count the tray in the middle of a shift")
class CountView(CountedView):
    serializer_class = Counting
    kind = TrayCounted.kind


@documented("sign_in_dealer", "Sign a dealer in, relieving any other")
class SignInView(AuthorizedView):
    serializer_class = requests.SignIn

    def authorized(self, sender: Sender, data: Data) -> Sender:
        try:
            if "pin" not in data:
                raise pins.WrongPin
            self.changed = DealerChanged(self.identified(data, Role.DEALER))
        except (pins.WrongPin, pins.LacksRole, LockedOut):
            if not data.get("offline"):
                raise
            # The rounds that wait behind this have been dealt and paid, so they must get in.
            self.changed = DealerChanged(pins.dealer_numbered(data["number"]), unverified=True)
        return sender._replace(staff=self.changed.dealer)

    def payload(self, data: Data) -> TablePayload:
        return self.changed


@documented("sign_out_dealer", "Sign the dealer out")
class SignOutView(TablePostView):
    def payload(self, data: Data) -> TablePayload:
        return DealerChanged(None)
