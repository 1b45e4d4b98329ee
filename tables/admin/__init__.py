"""The house's set-up in Django's admin."""

from tables.admin import equipment, policy, rule_sets, staff, tables, tokens, venues

__all__ = ["equipment", "policy", "rule_sets", "staff", "tables", "tokens", "venues"]
