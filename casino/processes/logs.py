"""Keeping the log readable."""

import logging

import click

from casino.environment import Environment

_OUTAGES = {"OperationalError", "ConnectionError", "RecoverableConnectionError"}


class OutageInOneLine(logging.Filter):
    """Log an outage of the database or the broker without tracebacks, which would bury the rest."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # A job that outlives its broker's connection cannot be acknowledged, and is sent again.
        if _is_an_outage(error) or record.funcName == "call_soon_ack":
            record.msg = f"{record.getMessage()}: {error}".splitlines()[0]
            record.args = record.exc_info = None
        elif record.name == "django.security.DisallowedHost":
            message = str(error).replace("ALLOWED_HOSTS", "PITBOOK_ALLOWED_HOSTS")
            record.msg, record.args, record.exc_info = message, None, None
        return True


def _is_an_outage(error: BaseException | None) -> bool:
    """Look for an outage among an error's causes, by name, since each library has its own class."""
    while error and not _OUTAGES & {each.__name__ for each in type(error).__mro__}:
        error = error.__cause__ or error.__context__
    return error is not None


def log_status(text: str) -> None:
    """Print a line from the process that watches the services, as JSON if they log that."""
    if Environment().logs_json:
        logging.getLogger("casino").warning(text)
    else:
        click.echo(text, err=True)
