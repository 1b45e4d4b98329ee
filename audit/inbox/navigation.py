"""The inbox in the shell: its count on every page, and its items on the first."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Panel
from audit.inbox.public import open_count

MENU = [Entry(Group.BAR, 10, _("Inbox"), reverse("inbox"), count=open_count)]


def panels(request: HttpRequest) -> Iterator[Panel]:
    yield Panel(20, "admin/inbox/panel.html")
