"""Telling luck from a leak, from hand histories alone. Like the engine, it has no framework."""
