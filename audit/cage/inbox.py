"""The items for the cage: slips to confirm, and drops to enter."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.inbox.public import Floor, Kind
from audit.models import InboxItem, Shift, Slip
from tables.models import Role


class WaitingSlip(Kind):
    name, title = "slip", gettext_lazy("A slip is waiting")
    roles = (Role.CASHIER, Role.SUPERVISOR, Role.MANAGER, Role.AUDITOR)
    told, action = (Role.CASHIER,), gettext_lazy("Open the slip")
    is_in_pit = is_in_reports = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for slip in Slip.objects.filter(status="waiting"):
            where = {"table": slip.table, "shift": slip.shift}
            yield InboxItem(key=str(slip.pk), amount=slip.total, since=slip.issued, **where)

    def sentence(self, item: InboxItem) -> str:
        return _("Slip {number} is not confirmed").format(number=item.key)

    def url(self, item: InboxItem) -> str:
        return reverse("slip", args=[item.key])


class MissingDrop(Kind):
    name, title = "missing-drop", gettext_lazy("A drop is missing")
    roles, action = (Role.CASHIER,), gettext_lazy("Enter the drop")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        late = Shift.objects.filter(has_drop=False, gaming_day__lt=floor.today).exclude(closed=None)
        for id, table, closed in late.values_list("pk", "table", "closed"):
            yield InboxItem(key=str(id), table=table, shift=id, since=closed or floor.now)

    def sentence(self, item: InboxItem) -> str:
        return _("The drop of shift {shift} has not been entered.").format(shift=item.shift)

    def url(self, item: InboxItem) -> str:
        return reverse("drop", query={"shift": item.shift})
