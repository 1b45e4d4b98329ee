"""The item for a member of staff whose licence has run out, or is about to."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.inbox.public import Floor, Kind
from audit.models import Duty, InboxItem
from tables.models import Role, Staff

WARNS = timedelta(days=60)  # ahead


class Licence(Kind):
    name, title = "licence", gettext_lazy("A licence runs out")
    roles, action = (Role.MANAGER, Role.ADMIN), gettext_lazy("Change the details")
    advice = gettext_lazy("This closes when an admin enters the new date under Staff.")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        due = Staff.objects.filter(is_active=True, licence_until__lte=floor.today + WARNS)
        duties = list(Duty.objects.filter(dealer__in=due).values_list("dealer", "table"))
        for id, last, venues in due.values_list("pk", "licence_until", "venues"):
            dealt_at = floor.venues_of(*(table for dealer, table in duties if dealer == id))
            facts = {"staff": id, "last": str(last), "expired": bool(last and last < floor.today)}
            yield InboxItem(key=f"{id}/{last}", facts=facts, venues=sorted({*venues, *dealt_at}))

    def sentence(self, item: InboxItem) -> str:
        message = (
            _("The licence of {name} ran out on {day}.")
            if item.facts["expired"]
            else _("The licence of {name} runs out on {day}.")
        )
        staff, last = Staff.objects.get(pk=item.facts["staff"]), item.facts["last"]
        name = f"{staff} ({staff.licence})" if staff.licence else staff
        return message.format(name=name, day=shown(date.fromisoformat(last)))

    def url(self, item: InboxItem) -> str:
        return reverse("admin:tables_staff_change", args=[item.facts["staff"]])
