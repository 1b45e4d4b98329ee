"""Stored form 2 gives back the very bytes that were hashed."""

import hashlib
from datetime import UTC, datetime

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tables.models import Event
from tables.records.envelope import draft, link, timestamp
from tables.trail import packing, reader, writer

# Pieces that look like what is left out, beside any text at all.
TRAPS = [phrase.decode() for phrase, _ in packing._PHRASES] + ["\x02", "\\", "é", ".000Z", '"}']
TEXT = st.lists(st.sampled_from(TRAPS) | st.text(max_size=3), max_size=4).map("".join)
VALUES = st.recursive(
    TEXT | st.integers(-9, 9) | st.sampled_from(["25.00", "stand", "dealer-blackjack"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
MOMENTS = st.datetimes(datetime(1000, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001
MORE = st.fixed_dictionaries(
    {},
    optional={
        "shift": st.integers(1, 2**40),
        "subject": st.just("BJ1-7"),
        "step": st.integers(0, 99),
        "by": st.integers(1, 9),
        "device_time": MOMENTS.map(timestamp),
        "key": st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=1),
        "request": st.sampled_from(["0123456789abcdef", "ab" * 32]),
    },
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.just("play") | TEXT, VALUES, max_size=3), MOMENTS, MORE)
@pytest.mark.slow
def test_any_event_reads_back_letter_for_letter(database, entry, now, more):
    new = link(draft("BJ1", reader.head("BJ1"), "card", entry, now)._replace(**more))
    if writer.append([new]):
        assert next(reader.rows("BJ1", new.record.seq)).body == new.body
        assert bytes(Event.objects.get(seq=new.record.seq).body) == new.body
    else:
        assert reader.with_key("BJ1", more["key"])


def test_a_card_is_stored_in_a_few_bytes_and_psql_alone_can_check_it(superuser, table):
    table.bet({1: 100})
    tapped = datetime.now(UTC).isoformat(timespec="milliseconds")
    assert table.send("cards", {"card": "8h", "device_time": tapped}, "a-key").status_code == 201
    [(stored,)] = superuser.execute("SELECT body FROM tables_event WHERE kind = 'card'")
    assert stored.startswith(packing.FORM)
    assert len(stored) < 60
    events = superuser.execute("SELECT body, hash, sha256(body) FROM trail").fetchall()
    assert len(events) == Event.objects.count()
    assert all(hashlib.sha256(body).digest() == kept == made for body, kept, made in events)


def test_a_key_is_found_by_its_index(table):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"EXPLAIN SELECT FROM trail WHERE {reader.HAS_KEY}", ["BJ1 k"] * 2)
        assert "Index Cond: (hashtextextended" in str(cursor.fetchall())
