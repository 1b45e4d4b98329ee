"""The inbox's job and pages at a hundred tables, before and after a long history."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

from django.db import connection

from benchmarks import house

TABLES, SHIFTS = 100, 100_000  # a year of three shifts a day
# The inbox reads only search tables, so the history is made there: signed shifts, each with two
# visits, their buy-ins, and an item that has closed.
_HISTORY = f"""
    CREATE TEMP TABLE past AS
        SELECT 1000000 + n AS id, 'BJ' || 1 + n % {TABLES} AS code,
            now() - interval '1 day' - n * interval '5 minutes' AS time
        FROM generate_series(1, {SHIFTS}) AS n;
    INSERT INTO audit_shift
        (id, "table", gaming_day, opened, closed, maybe_due, has_drop, rounds, hand_win)
        SELECT id, code, time, time, time, false, true, 600, 0 FROM past;
    INSERT INTO audit_result (shift, report_id, covered, "table", gaming_day, opened, drop_shifts,
        drop_from, adjustments, mismatches, has_drop, is_final)
        SELECT id, id, 1, code, time, time, 1, time, 0, 0, true, true FROM past;
    INSERT INTO audit_visit SELECT (json_populate_record(model, json_build_object(
        'id', past.id || '-' || n, 'gaming_day', time::date, 'closed', time))).*
        FROM past, generate_series(1, 2) AS n, (SELECT v AS model FROM audit_visit v LIMIT 1) AS m;
    INSERT INTO audit_payment SELECT (json_populate_record(model, json_build_object(
        'id', past.id || '-' || n, 'gaming_day', time::date, 'time', time, 'changed', time,
        'stream', code, 'patron_id', null, 'amount', 20000))).*
        FROM past, generate_series(1, 2) AS n, (SELECT p AS model FROM audit_payment p LIMIT 1) m;
    INSERT INTO audit_inboxitem (kind, key, "table", facts, venues, since, opened, closed)
        SELECT 'help', id, code, '{{}}', '{{}}', time, time, time FROM past;
    ANALYZE"""


def run() -> Iterator[str]:
    with house.demo(TABLES) as demo, demo.opened():
        from audit.core import indexing
        from tables.floor import book
        from tables.floor.kinds import Sender
        from tables.floor.shifts.help import HelpCalled

        for each in demo.keys["tables"]:
            book.enter_or_raise(each["table"], HelpCalled(), Sender())
        indexing.catch_up()
        before = _times()
        with connection.cursor() as cursor:
            cursor.execute(_HISTORY)
        for name, after in _times().items():
            ratio = f"{after / before[name]:.2f} times that with none"
            yield f"{name}: {1000 * after:.0f} ms after {SHIFTS:,} shifts, {ratio}"


def _times() -> dict[str, float]:
    from django.test import Client
    from django.utils import timezone

    from audit.inbox import updating
    from tables.models import Staff
    from tables.trail import locks

    browser = Client(SERVER_NAME="localhost")
    browser.force_login(Staff.objects.get(username="manager"))
    while True:
        with locks.alone(updating.JOB) as ours:  # so that the worker's own turn waits
            if ours:
                job = _median(lambda: updating.update(timezone.now()))
                break
    pages = "/inbox/", "/inbox/?show=closed", "/pit/"
    return {"the job": job} | {page: _median(partial(browser.get, page)) for page in pages}


def _median(work: Callable[[], object]) -> float:
    times = []
    for _ in range(11):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)
