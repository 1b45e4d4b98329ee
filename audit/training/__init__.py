"""Testing dealers on payouts, at a training table."""
