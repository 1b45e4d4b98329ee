"""The new house's checklist, for the back office's first page."""

from django import template

from tables.models import Role, Staff
from tables.pages.checklist import ChecklistItem, steps

register = template.Library()


@register.simple_tag
def first_steps(staff: Staff) -> list[ChecklistItem]:
    """Return the checklist, with links only to the pages that the user's roles may open."""
    if not staff.holds(Role.ADMIN, Role.MANAGER, Role.SUPERVISOR):
        return []
    return [s if s.role and staff.holds(s.role) else s._replace(url="") for s in steps()]
