"""What other capabilities may use of the inbox."""

from audit.models import Finding, Shift
from tables.models import Staff


def open_count(staff: Staff) -> int:
    """Return how many items in the inbox need this person."""
    shifts = Shift.objects.filter(staff.scope.by(), unreviewed__gt=0)
    return shifts.count() + Finding.within(staff.scope).filter(closed=None).count()
