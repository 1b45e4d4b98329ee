"""The template library `inbox`, for a page that shows the items of one kind."""

from typing import Any

from django import template

from audit.inbox.entries import entries, pressing_first
from audit.inbox.kinds import KINDS, items_for
from tables.pages.base import staff_of

register = template.Library()


@register.inclusion_tag("admin/inbox/of_kind.html", takes_context=True)
def inbox_items(context: template.RequestContext, kind: str) -> dict[str, Any]:
    reader = staff_of(context.request)
    items = pressing_first(items_for(reader).filter(kind=kind, closed=None))
    return {"title": KINDS[kind].title, "entries": entries(items[:50], reader)}
