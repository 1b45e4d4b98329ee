"""Keeping the log readable."""

import logging
import os

import click
from django.db import OperationalError


class OutageInOneLine(logging.Filter):
    """With the database away every page and job fails, and their tracebacks would bury the rest."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(error := record.exc_info[1], OperationalError):
            record.msg = f"{record.getMessage()}: {error}".splitlines()[0]
            record.args = record.exc_info = None
        return True


def tell(text: str) -> None:
    """A line from the process that watches the services, in the form that their own have."""
    if os.environ.get("PITBOOK_LOG") == "json":
        logging.getLogger("casino").warning(text)
    else:
        click.echo(text, err=True)
