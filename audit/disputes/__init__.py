"""Disputes. Each step is an event in the house's stream; the round itself never changes."""
