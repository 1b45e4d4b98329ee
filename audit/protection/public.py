"""What other capabilities may use of this one, besides its events."""

from audit.protection.luck import luck_section, shares_in

__all__ = ["luck_section", "shares_in"]
