"""Exact odds for any rule set and any shoe, by enumeration. Like the engine, it has no framework.

A card is known by its points here, with an ace as 1. An array over the points has it at points - 1.
"""
