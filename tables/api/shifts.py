"""Who works a table, and when: shifts and dealers."""

from typing import ClassVar

from tables.api import requests
from tables.api.callers import TABLET
from tables.api.entering import EntryView, VouchedView, documented
from tables.api.problems import Problem
from tables.floor import handover
from tables.floor.acts import Act, Origin
from tables.floor.book import Outcome
from tables.models import Role
from tables.trail.records import Data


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
            raise Problem(403, "forbidden", "This needs a supervisor's token, or their PIN.")
        return origin._replace(staff=self.identified(data["supervisor"], Role.SUPERVISOR))


@documented("open_shift", "Open a shift")
class OpenShiftView(SupervisorsView):
    def act(self, data: Data) -> Act:
        return Act("shift-open", {})


@documented("close_shift", "Close the shift and have it reconciled")
class CloseShiftView(SupervisorsView):
    def act(self, data: Data) -> Act:
        return Act("shift-close", {})

    def accepted(self, outcome: Outcome) -> None:
        if outcome.record.shift:
            handover.request("audit.reconcile", outcome.record.shift)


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
