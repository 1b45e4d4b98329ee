"""Who works a table, and when: shifts and dealers."""

from typing import ClassVar

from django.utils.translation import gettext as _

from tables.api import requests
from tables.api.callers import TABLET
from tables.api.entering import EntryView, VouchedView, documented
from tables.api.fields import ChipsField
from tables.api.problems import Problem
from tables.blackjack.money import format_amount
from tables.floor import handover
from tables.floor.acts import Act, Origin
from tables.floor.book import Outcome
from tables.floor.ledger import Ledger
from tables.models import Role
from tables.trail.records import Data, Record


class Supervised(requests.Entry):
    supervisor = requests.Credentials(required=False, help_text="With a tablet's token.")


class SupervisorsView(VouchedView):
    """A supervisor's own act, with their token or with their PIN on the table's tablet."""

    roles = frozenset({TABLET, Role.SUPERVISOR})
    serializer_class: ClassVar[type[requests.Entry]] = Supervised

    def vouched(self, origin: Origin, data: Data) -> Origin:
        if self.caller.staff:
            return origin
        if "supervisor" not in data:
            raise Problem(403, "forbidden", _("This needs a supervisor's token, or their PIN."))
        return origin._replace(staff=self.identified(data["supervisor"], Role.SUPERVISOR))


class Witnessed(Supervised):
    witness = requests.Credentials(
        required=False, help_text="The second person. For a count, a dealer."
    )


class MayCount(Witnessed):
    chips = ChipsField(required=False, help_text="The tray's count. It needs a witness.")


class Counting(Witnessed):
    chips = ChipsField()


class CountedView(SupervisorsView):
    """An act that a second person confirms. If it is a count, its answer has the variance."""

    serializer_class: ClassVar[type[requests.Entry]] = MayCount
    kind: ClassVar[str]
    witnesses: ClassVar[tuple[Role, ...]] = (Role.DEALER,)

    def vouched(self, origin: Origin, data: Data) -> Origin:
        origin = super().vouched(origin, data)
        if "witness" not in data:
            return origin
        return origin._replace(approver=self.identified(data["witness"], *self.witnesses))

    def act(self, data: Data) -> Act:
        return Act(self.kind, {"chips": data["chips"]} if "chips" in data else {})

    def accepted(self, outcome: Outcome) -> None:
        if outcome.record.kind == "shift-close" or "follows" in outcome.record.entry:
            handover.request("audit.reconcile", _counted_shift(outcome.record))

    def more(self, outcome: Outcome) -> Data:
        record, shift = outcome.record, _counted_shift(outcome.record)
        is_opener = record.kind == "shift-open" or record.entry.get("figure") == "opener"
        if "chips" not in record.entry or (is_opener and "follows" not in record.entry):
            return {}
        ledger = Ledger.of(shift)
        count = next((each for each in ledger.counts if each.seq == record.seq), ledger.closer)
        expected = count and ledger.expected(count.seq, count.played)
        decimals = outcome.state.setup.decimals
        variance = (
            format_amount(count.total - expected, decimals)
            if count and isinstance(expected, int)
            else None
        )
        return {"tray": {"shift": shift, "counted": record.entry["total"], "variance": variance}}


def _counted_shift(record: Record) -> int:
    return int(record.entry.get("follows") or record.shift or 0)


@documented("open_shift", "Open a shift")
class OpenShiftView(CountedView):
    kind = "shift-open"


@documented("close_shift", "Close the shift and have it reconciled")
class CloseShiftView(CountedView):
    kind = "shift-close"


@documented("change_shift", "Close the shift, and open the next with its closer")
class ChangeShiftView(CountedView):
    kind = "shift-change"


@documented("count_tray", "Count the tray in the middle of a shift")
class CountView(CountedView):
    serializer_class = Counting
    kind = "count"


@documented("sign_in_dealer", "Sign a dealer in, relieving any other")
class SignInView(VouchedView):
    serializer_class = requests.SignIn

    def vouched(self, origin: Origin, data: Data) -> Origin:
        self.dealer = self.identified(data, Role.DEALER)
        return origin._replace(staff=self.dealer)

    def act(self, data: Data) -> Act:
        return Act("dealer", {"dealer": self.dealer})


@documented("sign_out_dealer", "Sign the dealer out")
class SignOutView(EntryView):
    def act(self, data: Data) -> Act:
        return Act("dealer", {"dealer": None})
