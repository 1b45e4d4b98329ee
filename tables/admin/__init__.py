"""The house's set-up in Django's admin."""

from tables.admin import rule_sets, staff, tables, tokens

__all__ = ["rule_sets", "staff", "tables", "tokens"]
