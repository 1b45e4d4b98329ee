"""A manager's reports on a month and a year of a hundred tables."""

import statistics
import time
from collections.abc import Iterator
from datetime import timedelta

from django.db import connection

from benchmarks import house

TABLES, DAYS, HOURS, DEALERS = 100, 2 * 366, 16, 3
VISITS = 5
# The reports read only derived rows, so the history is made there: one signed shift a day at each
# table. No shoe is surveyed and no patron rated, so "Luck or leak" has nothing to add up.
_HISTORY = f"""
    CREATE TEMP TABLE past AS
        SELECT 1000000 + {TABLES} * ({DAYS} - ago) + n AS id, 'BJ' || n AS code, n,
            current_date - ago AS day, (current_date - ago + time '10:00')::timestamptz AS opened
        FROM generate_series({DAYS}, 1, -1) AS ago, generate_series(1, {TABLES}) AS n;
    INSERT INTO audit_shift (id, "table", gaming_day, opened, closed, maybe_due, is_timed, has_drop,
        rounds, hand_win)
        SELECT id, code, day, opened, opened, false, true, true, 800, 90000 FROM past;
    INSERT INTO audit_result (shift, report_id, covered, "table", gaming_day, opened, drop_shifts,
        drop_from, drop, win, hand_win, theoretical_win, adjustments, opener_variance,
        tray_variance, drop_variance, net_variance, mismatches, has_drop, is_final)
        SELECT id, id, 1, code, day, opened, 1, day, 700000, 90000, 90000, 60000, 0, 0, 0, 0, 0, 0,
            true, true FROM past;
    INSERT INTO audit_kindtotal (shift, table_id, gaming_day, opened, kind, wagered, hand_win)
        SELECT id, code, day, opened, kind, 2000000, 30000
        FROM past, unnest('{{main,insurance,even-money}}'::text[]) AS kind;
    CREATE TEMP TABLE stint AS
        SELECT past.*, (SELECT array_agg(id) FROM tables_staff)[1 + (n + turn) % 100] AS dealer,
            1 + floor(6 * random()) AS players
        FROM past, generate_series(1, {DEALERS}) AS turn;
    INSERT INTO audit_dealertotal (shift, table_id, gaming_day, opened, dealer, rounds, seconds,
        corrections, mispays, mistakes, tray_variance, worth)
        SELECT id, code, day, opened, dealer, 270, 19200, round(random()), 0, 0, 0, 0 FROM stint;
    INSERT INTO audit_stint (shift, table_id, gaming_day, opened, dealer, rounds, timed, players,
        players_squared, seconds, player_seconds, reviews, not_accepted, incidents)
        SELECT id, code, day, opened, dealer, 270, 250, 250 * players, 250 * players ^ 2,
            250 * (20 + 9 * players), 250 * players * (20 + 9 * players), 0, 0, '[]' FROM stint;
    INSERT INTO audit_shiftuse (shift, table_id, gaming_day, opened, seconds, busy_seconds,
        seat_seconds, player_seconds, rounds, bets, staked, theoretical_win, is_counted, minimums,
        variance)
        SELECT id, code, day, opened, 57600, 48000, 403200, 170000, 800, 2800, 6e6, 60000, false,
            14e5, 1e11 FROM past;
    INSERT INTO audit_houruse (shift, table_id, gaming_day, opened, seconds, busy_seconds,
        seat_seconds, player_seconds, rounds, bets, staked, theoretical_win, start, week_hour,
        minimum, bets_under_2, staked_under_2, bets_under_3, staked_under_3)
        SELECT id, code, day, opened, 3600, 3000, 25200, 1300 * (hour + 1) * (0.5 + random()), 50,
            175, 375000, 3750, opened + hour * interval '1 hour',
            (24 * extract(isodow FROM day) - 14 + hour) % 168, 500, 50, 25000, 80, 55000
        FROM past, generate_series(0, {HOURS - 1}) AS hour WHERE day > current_date - 370;
    ANALYZE"""


def run() -> Iterator[str]:
    with house.demo(TABLES) as demo, demo.opened():
        yield from measure()


def measure() -> Iterator[str]:
    """Time each page in this process, with the time that its queries take."""
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.utils import timezone

    from tables.floor.house import saving
    from tables.models import Role, Staff

    hired = [Staff(username=f"d{n}", name=f"Dealer {n}", number=f"9{n:03}") for n in range(100)]
    for dealer in hired:
        dealer.roles = [Role.DEALER]
    saving.save_all_staff(hired, None)
    with connection.cursor() as cursor:
        cursor.execute(_HISTORY)
    browser, last = Client(SERVER_NAME="localhost"), timezone.localdate() - timedelta(days=1)
    browser.force_login(Staff.objects.get(username="manager"))
    pages = {"the morning page": "/reports/"}
    reports = {"results": "pit/?", "yield": "floor/?", "advice": "advice/?wage=30&"}
    reports |= {"the dealers": "dealers/?", "a dealer": f"dealers/{hired[0].pk}/?"}
    for span, days in ("a month", 31), ("a year", 365):
        query = f"first={last - timedelta(days=days - 1)}&last={last}"
        pages |= {f"{name}, {span}": f"/reports/{path}{query}" for name, path in reports.items()}
    for name, path in pages.items():
        times, in_database = [], []
        for _ in range(VISITS):
            began = time.perf_counter()
            with CaptureQueriesContext(connection) as queries:
                if browser.get(path).status_code != 200:
                    raise SystemExit(f"{path} did not open.")
            times.append(time.perf_counter() - began)
            in_database.append(sum(float(query["time"]) for query in queries))
        whole, waited = (1000 * statistics.median(each) for each in (times, in_database))
        yield f"{name}: {whole:.0f} ms, of which {waited:.0f} in the database"
