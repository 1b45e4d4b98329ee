"""What other pages show of the inbox."""

from typing import Any

from django import template

from audit.inbox.public import open_count
from tables.models import Staff

register = template.Library()
register.simple_tag(open_count, name="inbox_count")


@register.inclusion_tag("admin/inbox/list.html")
def inbox_list(reader: Staff) -> dict[str, Any]:
    return {"user": reader}
