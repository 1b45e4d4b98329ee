"""What other pages show of patrons."""

from django import template
from django.utils import timezone

from audit.patrons import alerts
from tables.models import Staff

register = template.Library()


@register.simple_tag
def patron_alerts(reader: Staff) -> list[alerts.Alert]:
    return alerts.current(timezone.now(), reader.scope)
