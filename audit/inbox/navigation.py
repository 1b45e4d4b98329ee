"""The inbox in the shell: its count on every page, and its items on the first."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Panel
from audit.inbox.public import open_count
from audit.inbox.views import most_pressing
from audit.models import Channel, InboxThresholds
from tables.pages.base import staff_of

MENU = [
    Entry(Group.BAR, 10, _("Inbox"), reverse("inbox"), count=open_count),
    Entry.of_admin(Group.SET_UP, 72, InboxThresholds),
    Entry.of_admin(Group.SET_UP, 74, Channel),
]


def panels(request: HttpRequest) -> Iterator[Panel]:
    yield Panel(20, "admin/inbox/panel.html", most_pressing(staff_of(request)))
