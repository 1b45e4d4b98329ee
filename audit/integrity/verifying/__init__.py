"""Checking the whole trail: chains, seals, set-up, and if asked every payout."""
