"""What other capabilities may use of this one, besides its events."""

from audit.protection.inbox import findings_on
from audit.protection.luck import luck_section, mistakes_share, shares_in, shortage

__all__ = ["findings_on", "luck_section", "mistakes_share", "shares_in", "shortage"]
