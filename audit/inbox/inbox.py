"""The items about the house's own machinery: failed jobs, breaks and dead channels."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.inbox.delivery import DEAD_AFTER
from audit.inbox.floor import Floor
from audit.inbox.kinds import Kind
from audit.models import Channel, InboxItem, Job
from tables.floor.failover import breaks
from tables.models import HOUSE_STREAM, Role
from tables.trail import reader

_FOR_OPERATORS = ("verify", "seal", "backup", "archive")


class FailedJob(Kind):
    name, title = "failed-job", gettext_lazy("A job has failed")
    roles, told = (Role.ADMIN, Role.MANAGER, Role.AUDITOR), (Role.ADMIN,)
    reads_search_tables = False

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for job in Job.objects.exclude(error=""):
            last = f"{job.succeeded:%F %R}" if job.succeeded else ""
            facts = {"job": job.name, "error": job.error, "succeeded": last}
            yield InboxItem(key=f"{job.name}/{last}", facts=facts, since=job.ran)

    def sentence(self, item: InboxItem) -> str:
        failed = _("The job “{name}” failed, and will be tried again.")
        return f"{failed.format(name=item.facts['job'])} {_(item.facts['error'])}"

    def operators_mail(self, item: InboxItem) -> tuple[str, str] | None:
        """Return it in English, like the log and the commands that it names."""
        job, error, succeeded = map(item.facts.get, ("job", "error", "succeeded"))
        last = f"It last succeeded at {succeeded} UTC." if succeeded else ""
        return (f"the {job} job failed", f"{error}\n\n{last}") if job in _FOR_OPERATORS else None


class Break(Kind):
    name, title = "break", gettext_lazy("Entries may have been lost")
    roles = (Role.SUPERVISOR, Role.MANAGER, Role.ADMIN, Role.AUDITOR)
    told, action = (Role.SUPERVISOR, Role.ADMIN), gettext_lazy("See what to check")
    is_urgent, reads_search_tables = True, False

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        if record := breaks.unchecked():
            venues = floor.venues_of(*floor.tables)
            yield InboxItem(key=str(record.seq), since=record.moment, venues=venues)

    def sentence(self, item: InboxItem) -> str:
        return self._noticed(item).sentence()

    def url(self, item: InboxItem) -> str:
        return reverse("pit")

    def operators_mail(self, item: InboxItem) -> tuple[str, str] | None:
        noticed = self._noticed(item)
        text = "\n\n".join([noticed.sentence(), *noticed.to_check()])
        return None if item.mailed else ("entries may have been lost", text)

    def _noticed(self, item: InboxItem) -> breaks.BreakNoticed:
        seq = int(item.key)
        return breaks.BreakNoticed.of(next(reader.links(HOUSE_STREAM, seq, seq)).record)


class DeadChannel(Kind):
    name, title = "dead-channel", gettext_lazy("Messages are not getting through")
    roles, told = (Role.ADMIN, Role.MANAGER), (Role.ADMIN,)
    action, reads_search_tables = gettext_lazy("Open the channel"), False

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        in_use = Channel.objects.filter(is_active=True, staff__is_active=True)
        for id, since in in_use.filter(failures__gte=DEAD_AFTER).values_list("pk", "failing_since"):
            yield InboxItem(key=f"{id}/{since}", facts={"channel": id}, since=since or floor.now)

    def sentence(self, item: InboxItem) -> str:
        channel = Channel.objects.get(pk=item.facts["channel"])
        message = _("{service} takes no messages for {name}. Check it, and send a test message.")
        return message.format(service=channel.service, name=channel.staff)

    def url(self, item: InboxItem) -> str:
        return reverse("admin:audit_channel_change", args=[item.facts["channel"]])
