"""Shoes, bets and decisions."""
