"""The trail in Django's admin. Every page here only reads."""

from audit.admin import reports, rounds

__all__ = ["reports", "rounds"]
