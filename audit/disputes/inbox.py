"""The items for disputes that have yet to be decided or paid."""

from collections.abc import Iterator
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.inbox.public import Floor, Kind
from audit.models import Dispute, InboxItem
from tables.models import Role
from tables.wording.labels import DISPUTE_STATUSES


class AboutDispute(Kind):
    action = gettext_lazy("Open the dispute")

    def url(self, item: InboxItem) -> str:
        return reverse("dispute", args=[item.key])


def _item(dispute: Dispute, amount: int, **facts: object) -> InboxItem:
    return InboxItem(
        key=str(dispute.pk),
        table=dispute.round.rpartition("-")[0],
        amount=amount,
        facts={"round": dispute.round, **facts},
        since=dispute.opened,
    )


class Undecided(AboutDispute):
    name, title = "dispute", gettext_lazy("A dispute to decide")
    roles = (Role.AUDITOR, Role.MANAGER, Role.SUPERVISOR)

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for each in Dispute.objects.filter(status__in=["open", "settled"]):
            flags = {"settled": each.status == "settled", "overdue": each.due < floor.today}
            yield _item(each, each.amount, due=each.due.isoformat(), **flags)

    def sentence(self, item: InboxItem) -> str:
        facts = item.facts
        message = (
            _("Dispute {number} on round {round} was due on {day}, and is overdue.")
            if facts["overdue"]
            else _("Dispute {number} on round {round} is due on {day}.")
        )
        day = shown(date.fromisoformat(facts["due"]))
        words = message.format(number=item.key, round=facts["round"], day=day)
        return f"{words} {DISPUTE_STATUSES['settled']}." if facts["settled"] else words


class Unpaid(AboutDispute):
    name, title = "dispute-payment", gettext_lazy("A dispute to pay")
    roles = (Role.CASHIER, Role.SUPERVISOR, Role.MANAGER, Role.AUDITOR)

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        return (_item(each, each.unpaid) for each in Dispute.objects.filter(unpaid__gt=0))

    def sentence(self, item: InboxItem) -> str:
        message = _("Money is owed on dispute {number}, on round {round}.")
        return message.format(number=item.key, round=item.facts["round"])
