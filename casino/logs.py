"""Keeping the log readable."""

import logging

from django.db import OperationalError


class OutageInOneLine(logging.Filter):
    """With the database away every page and job fails, and their tracebacks would bury the rest."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(error := record.exc_info[1], OperationalError):
            record.msg = f"{record.getMessage()}: {error}".splitlines()[0]
            record.args = record.exc_info = None
        return True
