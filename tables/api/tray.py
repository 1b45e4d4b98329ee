"""The tray: buy-ins, slips, the drop and amendments."""

from typing import Any

from rest_framework import serializers

from tables.api import requests
from tables.api.base import Serving
from tables.api.callers import TABLET
from tables.api.fields import (
    AmountField,
    AnySeatField,
    ChipsField,
    IdField,
    ShortListField,
    Strict,
    WordField,
)
from tables.api.posting import TablePostView, documented
from tables.api.problems import Problem
from tables.api.shifts import CountedView, Supervised, SupervisorsView, Witnessed
from tables.blackjack.spots import BETTORS, MAIN
from tables.floor import states
from tables.floor.access.pins import WITNESSES
from tables.floor.book import Outcome
from tables.floor.kinds import Sender, TablePayload
from tables.floor.patrons import markers
from tables.floor.tray import slips
from tables.floor.tray.amendments import MISSED, MOVE, FigureAmended
from tables.floor.tray.boxes import Box, BoxSplit
from tables.floor.tray.cash import BoughtIn, ChipsCashed, DropCounted
from tables.floor.tray.ledger import BUY_INS
from tables.models import Role
from tables.records.envelope import Data
from tables.wording import money

FIGURES = {
    **dict.fromkeys(("opener", "closer"), "chips"),
    **dict.fromkeys(("drop", MOVE, MISSED, "terminal"), "amount"),
}


class CashOut(requests.TablePost):
    amount = AmountField(least=1)
    seat = AnySeatField(required=False, help_text="It counts for the patron there.")
    spot = WordField(BETTORS, default=MAIN)


class BuyIn(CashOut):
    paid_with = WordField(BUY_INS, default="cash")


class Repayment(Supervised):
    amount = AmountField(least=1, help_text="What is repaid.")
    marker = IdField(required=False, help_text="Its number.")
    paid_with = WordField(("chips", "cash"), default="chips")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["paid_with"] == "cash" and "marker" not in attrs:
            raise serializers.ValidationError("A repayment in cash needs the marker's number.")
        return attrs


class Slip(Supervised):
    type = WordField(("fill", "credit"))
    chips = ChipsField()


class Voiding(Witnessed):
    reason = serializers.CharField(max_length=500)


class Drop(requests.TablePost):
    shifts = ShortListField(child=IdField(), min_length=1, max_length=30)
    cash = AmountField(help_text="As the count room found it.")


class DropBox(Strict):
    shifts = ShortListField(child=IdField(), min_length=1, max_length=30)
    cash = AmountField()


class Splitting(Voiding):
    boxes = ShortListField(child=DropBox(), min_length=2, max_length=30)


class Amendment(Voiding):
    shift = IdField()
    figure = WordField(
        tuple(FIGURES),
        help_text="An entry is a buy-in, repayment or cash-out. A buy-in adds a missed one.",
    )
    event = IdField(required=False, help_text="That entry's seq.")
    amount = AmountField(required=False, help_text="The true one, for any figure but a count.")
    paid_with = WordField(BUY_INS, required=False)
    seat = AnySeatField(required=False, help_text="Of a missed buy-in.")
    chips = ChipsField(required=False, help_text="The true count, for an opener or a closer.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        figure = attrs["figure"]
        needed = {FIGURES[figure], "event"} if figure == MOVE else {FIGURES[figure]}
        optional = {MOVE: {"paid_with"}, MISSED: {"paid_with", "seat"}}.get(figure, set())
        given = set(attrs) & {"event", "amount", "chips", "paid_with", "seat"} - optional
        if given != needed:
            raise serializers.ValidationError(
                f"Amending the {figure} takes: {', '.join(sorted(needed))}."
            )
        return attrs


class ExchangeView(TablePostView):
    """Chips for money. At a counted table, which needs no device, a supervisor may enter it too."""

    roles = frozenset({TABLET, Role.SUPERVISOR})

    def check_caller(self) -> None:
        super().check_caller()
        if self.caller.staff and states.current(self.kwargs["table"]).posted:
            self.caller.require(TablePostView.roles, None)


@documented("buy_in", "Change cash, a marker, a voucher or a payment for chips")
class BuyInView(ExchangeView):
    serializer_class = BuyIn

    def payload(self, data: Data) -> TablePayload:
        return BoughtIn(
            money.stored(data["amount"]),
            data["paid_with"],
            data.get("seat"),
            data.get("spot", MAIN),
        )


@documented("cash_out", "Change chips for the table's own cash")
class CashOutView(ExchangeView):
    serializer_class = CashOut

    def payload(self, data: Data) -> TablePayload:
        return ChipsCashed(money.stored(data["amount"]), data.get("seat"), data["spot"])


@documented("repay_marker", "Take chips or cash in repayment of a marker")
class RepaymentView(SupervisorsView):
    serializer_class = Repayment

    def write(self, table: str, data: Data, sender: Sender) -> Outcome:
        amount, in_cash = money.stored(data["amount"]), data["paid_with"] == "cash"
        if "marker" not in data:
            return markers.repay(table, markers.MarkerRepaid(amount), sender)
        return markers.repay(table, markers.MarkerRedeemed(data["marker"], amount, in_cash), sender)


@documented("issue_slip", "Record a fill or a credit, for a cashier to confirm")
class SlipView(SupervisorsView):
    serializer_class = Slip

    def write(self, table: str, data: Data, sender: Sender) -> Outcome:
        return slips.issue(table, data["type"], data["chips"], sender)

    def more(self, outcome: Outcome) -> Data:
        slip = slips.SlipIssued.of(outcome.record)
        return {"slip": {"number": slip.number, "total": slip.total}}


def _ending(kind: type[slips.SlipEnded], number: int) -> slips.SlipEnded:
    issued = slips.SlipNumbered.find(number)
    return kind(number, shift=issued.shift if issued else None)


@documented("confirm_slip", "Confirm a slip at the cage")
class ConfirmSlipView(TablePostView):
    roles = frozenset({Role.CASHIER})
    serving = Serving.PAPERWORK

    def payload(self, data: Data) -> TablePayload:
        return _ending(slips.SlipConfirmed, self.kwargs["number"])


@documented("void_slip", "Void a slip, with a second person")
class VoidSlipView(CountedView):
    roles = frozenset({TABLET, Role.SUPERVISOR, Role.CASHIER})
    witnesses = WITNESSES
    serializer_class = Voiding

    def payload(self, data: Data) -> TablePayload:
        return _ending(slips.SlipVoided, self.kwargs["number"])


@documented("enter_drop", "Enter the cash from one drop box")
class DropView(TablePostView):
    roles = frozenset({Role.CASHIER})
    serving = Serving.PAPERWORK
    serializer_class = Drop

    def payload(self, data: Data) -> TablePayload:
        return DropCounted(data["shifts"], money.stored(data["cash"]))


@documented("split_box", "Split a wrongly shared drop box, with a second person")
class SplitView(CountedView):
    roles = frozenset({Role.CASHIER})
    witnesses = WITNESSES
    serializer_class = Splitting

    def payload(self, data: Data) -> TablePayload:
        return BoxSplit([Box(box["shifts"], money.stored(box["cash"])) for box in data["boxes"]])


@documented("amend_figure", "Put a wrong figure right, with a second person")
class AmendmentView(CountedView):
    roles = frozenset({TABLET, Role.SUPERVISOR, Role.CASHIER})
    witnesses = WITNESSES
    serializer_class = Amendment

    def payload(self, data: Data) -> TablePayload:
        role = Role.CASHIER if data["figure"] == "drop" else Role.SUPERVISOR
        if role not in (self.caller.roles if self.caller.staff else {Role.SUPERVISOR}):
            raise Problem(403, "forbidden", f"Only a {role} may amend this figure.")
        return FigureAmended(
            data["figure"],
            shift=data["shift"],
            chips=data.get("chips"),
            amount=money.stored(data["amount"]) if "amount" in data else None,
            event=data.get("event"),
            paid_with=data.get("paid_with"),
            seat=data.get("seat"),
        )
