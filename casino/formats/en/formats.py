"""Dates that read the same in every country, and the 24-hour clock of surveillance video."""

DATE_FORMAT = "Y-m-d"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "Y-m-d H:i:s"
