"""The data out, for other systems: lists, the feed of events, and flat files."""
