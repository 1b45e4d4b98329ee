"""The morning page, the reports on a period, and advice on planning the floor."""
