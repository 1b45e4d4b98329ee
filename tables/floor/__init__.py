"""Running a table. Its state is a fold of its stream, and `book.enter` is the one way to change it.

An act goes through `policy` (may it happen on this floor?), then `fold` (what does it do?), and
becomes an event. Replays use `fold` alone, so a later change of policy cannot disturb the past.
"""
