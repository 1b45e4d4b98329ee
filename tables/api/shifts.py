"""Who works a table, and when: shifts and dealers."""

from django.utils import timezone

from tables.api import requests
from tables.api.entering import EntryView, documented
from tables.floor import handover, pins
from tables.floor.acts import Act, Origin
from tables.floor.book import Outcome
from tables.models import Role
from tables.trail.records import Data


@documented("open_shift", "Open a shift")
class OpenShiftView(EntryView):
    roles = frozenset({Role.SUPERVISOR})

    def act(self, data: Data) -> Act:
        return Act("shift-open", {})


@documented("close_shift", "Close the shift and have it reconciled")
class CloseShiftView(EntryView):
    roles = frozenset({Role.SUPERVISOR})

    def act(self, data: Data) -> Act:
        return Act("shift-close", {})

    def accepted(self, outcome: Outcome) -> None:
        if outcome.record.shift:
            handover.request_report(outcome.record.shift)


@documented("sign_in_dealer", "Sign a dealer in, relieving any other")
class SignInView(EntryView):
    serializer_class = requests.SignIn

    def origin(self, body: Data, data: Data) -> Origin:
        origin = super().origin(body, data)
        device = self.caller.device or 0
        self.dealer = pins.identify(
            data["number"], data["pin"], Role.DEALER, device, timezone.now()
        )
        return origin._replace(staff=self.dealer.pk)

    def act(self, data: Data) -> Act:
        return Act("dealer", {"dealer": self.dealer.pk})


@documented("sign_out_dealer", "Sign the dealer out")
class SignOutView(EntryView):
    def act(self, data: Data) -> Act:
        return Act("dealer", {"dealer": None})
