"""Knowing who is there: PINs, sign-ins and paired devices."""
