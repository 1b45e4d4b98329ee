"""The page for files in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group

MENU = [Entry(Group.REPORTS, 90, _("Files"), reverse("files"))]
