"""The admin's dates as the reports write them. Django's own put the month before the day."""

DATE_FORMAT = "Y/m/d"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "Y/m/d H:i:s"
