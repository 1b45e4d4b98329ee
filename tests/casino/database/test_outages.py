import logging

from django.db import OperationalError, connection

from casino.database import idle
from casino.processes.logs import OutageInOneLine


def test_a_connection_that_died_while_idle_fails_no_request(monkeypatch, superuser, table):
    monkeypatch.setattr(idle, "AFTER", 0)
    superuser.execute(
        "SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid]
    )
    assert table.send("shoes").status_code == 201


def test_only_an_outage_is_logged_without_its_traceback():
    def logged(error):
        record = logging.makeLogRecord({"msg": "%s failed", "args": ("/pit/",)})
        record.exc_info = type(error), error, None
        assert OutageInOneLine().filter(record)
        return logging.Formatter().format(record)

    assert logged(OperationalError("100% gone\n\tIs it running?")) == "/pit/ failed: 100% gone"
    assert logged(KeyError("a bug")) == "/pit/ failed\nKeyError: 'a bug'"
