"""The dealers in the shell."""

from django.urls import reverse

from audit.core.shell.declarations import Entry, Group
from audit.dealers.views import DealersView

MENU = [Entry(Group.REPORTS, 40, DealersView.title, reverse("dealers"))]
