"""The admin's dates and numbers, as the reports write them."""

DATE_FORMAT = "Y/m/d"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "Y/m/d H:i:s"
DECIMAL_SEPARATOR, THOUSAND_SEPARATOR = ".", ","
