"""The timeouts of every connection, so that nobody waits for ever on a host that has frozen.

These are statements and not options of the connection, since PgBouncer refuses those.
"""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

_SETTINGS = {
    "jit": "off",  # compiling the jobs' queries takes PostgreSQL far longer than running them
    "lock_timeout": "10s",
    "idle_in_transaction_session_timeout": "60s",
}
_PARENTS: list[BaseDatabaseWrapper] = []  # kept, so that no cursor of theirs is ever closed here


def set_up(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Apply the settings to a new connection. Its own SESSION dictionary overrides them."""
    settings = _SETTINGS | connection.settings_dict.get("SESSION", {})
    connection.connection.execute("; ".join(f"SET {n} = '{v}'" for n, v in settings.items()))


def leave_to_parent() -> None:
    """In a forked process, let go of the parent's connections without closing them."""
    for inherited in connections.all(initialized_only=True):
        _PARENTS.append(inherited)
        del connections[inherited.alias]
