"""Keeping the log readable."""

import logging

import click

from casino.environment import Environment

_OUTAGES = {"OperationalError", "ConnectionError", "RecoverableConnectionError"}


class OutageInOneLine(logging.Filter):
    """With the database or the broker away all fails, and the tracebacks would bury the rest."""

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
    """Each library has a class of its own for it, and Celery wraps those in another."""
    while error and not _OUTAGES & {each.__name__ for each in type(error).__mro__}:
        error = error.__cause__ or error.__context__
    return error is not None


def tell(text: str) -> None:
    """A line from the process that watches the services, in the form that their own have."""
    if Environment().logs_json:
        logging.getLogger("casino").warning(text)
    else:
        click.echo(text, err=True)
