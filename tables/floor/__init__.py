"""Running a table. Its state is a fold of its stream, and `book.enter` is the one way to change it.

The modules here are the machinery. Each folder is one subject, and holds its kinds of event.
An act goes through its kind's `check` (may it happen on this floor?), then its `effect` (what
does it do?), and becomes an event. A replay uses only the effect, so a stricter check cannot
disturb the past.
"""
