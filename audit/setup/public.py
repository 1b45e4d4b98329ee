"""What other capabilities may use of this one, besides its events."""

from audit.setup.documents import rule_statements

__all__ = ["rule_statements"]
