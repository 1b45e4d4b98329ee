"""Where Celery's messages go: by default a queue in the house's own database."""

import os
import re

from click import ClickException
from django.conf import settings

_TLS_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey")


def configuration() -> dict[str, object]:
    if url := os.environ.get("CELERY_BROKER_URL"):
        return {"broker_url": url}
    options = {
        "conn_string": _place(),
        "init_extension": False,
        "visibility_timeout": 300,
        "wait_time_seconds": 1,
        "polling_interval": 0.05,
        "pool_size": 4,
        "pool_timeout": 5,
    }
    # The host here is only a label: the transport connects by `conn_string`.
    return {"broker_url": "pgmq://database", "broker_transport_options": options}


def _place() -> str:
    """The database in the only form that pgmq reads whole.

    For any part that it misses, pgmq falls back on localhost:5432 and "postgres", which may be
    somebody else's server.
    """
    database = settings.DATABASES["default"]
    options = dict(database.get("OPTIONS", {}))
    parts = {
        "host": database.get("HOST") or options.get("host"),
        "port": database.get("PORT") or options.get("port") or 5432,
        "dbname": database.get("NAME"),
        "user": database.get("USER") or options.get("user"),
        "password": database.get("PASSWORD") or options.get("password") or "none",
    }
    for name, value in parts.items():
        if not value or re.search(r"""[\s'"\\]|://""", str(value)):
            raise ClickException(
                f"The job queue needs DATABASE_URL to give a {name} with no space, quote or "
                "backslash in it. Change that, or set CELERY_BROKER_URL."
            )
    for name in _TLS_OPTIONS:  # pgmq drops these, but libpq also reads them from the environment
        if name in options:
            os.environ[f"PG{name.upper()}"] = str(options[name])
    return " ".join(f"{name}={value}" for name, value in parts.items())
