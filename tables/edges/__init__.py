"""Storing the house edge of each rule set, and comparing two rule sets."""
