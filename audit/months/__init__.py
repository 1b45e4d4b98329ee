"""The month's end: its report, its tax, closing it, and its journal."""
