"""The chips in a table's tray and the cash in its drop box."""
