"""The house's events in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group

MENU = [Entry(Group.OVERSIGHT, 60, _("House events"), reverse("house-events"))]
