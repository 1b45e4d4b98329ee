"""The section in the shell. A house with no counted table has neither entry."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group
from tables.models import Game

MENU = [
    Entry(Group.FLOOR, 11, _("My section"), reverse("section"), once_there_is=Game),
    Entry.of_admin(Group.SET_UP, 21, Game, once_there_is=Game),
]
