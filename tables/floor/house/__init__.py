"""The house's set-up: its staff, tables, rules and equipment."""
