"""Yield and advice in the shell."""

from django.urls import reverse

from audit.core.shell.declarations import Entry, Group
from audit.planning.views import AdviceView, YieldView

MENU = [
    Entry(Group.REPORTS, 30, YieldView.title, reverse("report", args=[YieldView.name])),
    Entry(Group.REPORTS, 31, AdviceView.title, reverse("advice")),
]
