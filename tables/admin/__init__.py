"""The house's set-up in Django's admin."""

from tables.admin import equipment, games, policy, rule_sets, staff, tables, tokens, venues

__all__ = ["equipment", "games", "policy", "rule_sets", "staff", "tables", "tokens", "venues"]
