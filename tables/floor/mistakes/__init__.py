"""Corrections, for a wrong record, and rulings, for a wrong felt."""
