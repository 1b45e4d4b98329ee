"""The house's stream, under a name of its own for the admin."""

from django.utils.translation import gettext_lazy as _

from tables.models import Event


class HouseEvent(Event):
    class Meta:
        verbose_name = _("house event")
        verbose_name_plural = _("house events")
        proxy = True
