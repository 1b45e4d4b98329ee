"""The tray: buy-ins, slips, the drop and amendments."""

from typing import Any

from rest_framework import serializers

from tables import money
from tables.api import requests
from tables.api.callers import TABLET
from tables.api.entering import EntryView, documented
from tables.api.fields import AmountField, ChipsField, IdField, WordField
from tables.api.problems import Problem
from tables.api.shifts import CountedView, Supervised, SupervisorsView, Witnessed
from tables.floor import slips
from tables.floor.acts import Act, Origin
from tables.floor.book import Outcome
from tables.floor.ledger import BUY_INS
from tables.floor.pins import WITNESSES
from tables.models import Role
from tables.trail.records import Data

FIGURES = {"opener": "chips", "closer": "chips", "drop": "amount", "entry": "amount"}


class BuyIn(requests.Entry):
    amount = AmountField(least=1)
    paid_with = WordField(BUY_INS, default="cash")


class Repayment(Supervised):
    amount = AmountField(least=1, help_text="The chips that repay a marker.")


class Slip(Supervised):
    type = WordField(("fill", "credit"))
    chips = ChipsField()


class Voiding(Witnessed):
    reason = serializers.CharField(max_length=500)


class Drop(requests.Entry):
    shifts = serializers.ListField(child=IdField(), min_length=1, max_length=30)
    cash = AmountField(help_text="As the count room found it.")


class Amendment(Voiding):
    shift = IdField()
    figure = WordField(tuple(FIGURES), help_text="An entry is a buy-in or a repayment.")
    event = IdField(required=False, help_text="That entry's seq.")
    amount = AmountField(required=False)
    paid_with = WordField(BUY_INS, required=False)
    chips = ChipsField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        figure = attrs["figure"]
        needed = {FIGURES[figure], "event"} if figure == "entry" else {FIGURES[figure]}
        given = set(attrs) & {"event", "amount", "chips", *(["paid_with"] * (figure != "entry"))}
        if given != needed:
            raise serializers.ValidationError(
                f"Amending the {figure} takes: {', '.join(sorted(needed))}."
            )
        return attrs


@documented("buy_in", "Change cash, a marker, a voucher or a payment for chips")
class BuyInView(EntryView):
    serializer_class = BuyIn

    def act(self, data: Data) -> Act:
        return Act(
            "buy-in", {"amount": money.stored(data["amount"]), "paid_with": data["paid_with"]}
        )


@documented("repay_marker", "Take chips in repayment of a marker")
class RepaymentView(SupervisorsView):
    serializer_class = Repayment

    def act(self, data: Data) -> Act:
        return Act("repayment", {"amount": money.stored(data["amount"])})


@documented("issue_slip", "Record a fill or a credit, for a cashier to confirm")
class SlipView(SupervisorsView):
    serializer_class = Slip

    def write(self, table: str, data: Data, origin: Origin) -> Outcome:
        return slips.issue(table, {"type": data["type"], "chips": data["chips"]}, origin)

    def more(self, outcome: Outcome) -> Data:
        return {"slip": {name: outcome.record.entry[name] for name in ("number", "total")}}


def _slip(number: int) -> Data:
    return {name: value for name, value in slips.place_of(number).items() if name != "table"}


@documented("confirm_slip", "Confirm a slip at the cage")
class ConfirmSlipView(EntryView):
    roles = frozenset({Role.CASHIER})

    def act(self, data: Data) -> Act:
        return Act("slip-confirmed", _slip(self.kwargs["number"]))


@documented("void_slip", "Void a slip, with a second person")
class VoidSlipView(CountedView):
    roles = frozenset({TABLET, Role.SUPERVISOR, Role.CASHIER})
    witnesses = WITNESSES
    serializer_class = Voiding

    def act(self, data: Data) -> Act:
        return Act("slip-void", _slip(self.kwargs["number"]))


@documented("enter_drop", "Enter the cash from one drop box")
class DropView(EntryView):
    roles = frozenset({Role.CASHIER})
    serializer_class = Drop

    def act(self, data: Data) -> Act:
        return Act("drop", {"shifts": data["shifts"], "cash": money.stored(data["cash"])})


@documented("amend_figure", "Put a wrong figure right, with a second person")
class AmendmentView(CountedView):
    roles = frozenset({TABLET, Role.SUPERVISOR, Role.CASHIER})
    witnesses = WITNESSES
    serializer_class = Amendment

    def act(self, data: Data) -> Act:
        role = Role.CASHIER if data["figure"] == "drop" else Role.SUPERVISOR
        if role not in (self.caller.roles if self.caller.staff else {Role.SUPERVISOR}):
            raise Problem(403, "forbidden", f"Only a {role} may amend this figure.")
        entry = {
            n: data[n] for n in ("shift", "figure", "event", "paid_with", "chips") if n in data
        }
        return Act(
            "amendment",
            entry | {"amount": money.stored(data["amount"])} if "amount" in data else entry,
        )
