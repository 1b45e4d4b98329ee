from django.db import migrations, models

import tables.models.event

# The opposite of tables/trail/packing.py. Stored events depend on it, so it may never change.
OWN = [
    """concat('{"format":1,"stream":"', e.stream, '","seq":', e.seq, ',"kind":"', e.kind,
        to_char(e.time AT TIME ZONE 'UTC', '"\\",\\"time\\":\\""YYYY-MM-DD"T"HH24:MI:SS.US'),
        'Z","entry":{')""",
    """concat('},"prev":"', coalesce(encode(prev, 'hex'), repeat('0', 64)),
        '","salt":"', encode(substr(e.body, 2, 16), 'hex'), '"')""",
    """concat(',"shift":', e.shift, ',"subject":"', e.subject, '","step":')""",
    """concat(',"device_time":"', to_char(e.time AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:'))""",
    """concat(',"device_time":"', to_char(e.time AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:'))""",
    """concat(',"key":"', e.key, '","request":"', encode(substr(e.body, 18, 8), 'hex'), '"}')""",
]
COMMON = [
    '"play":"',
    ',"by":',
    ',"device":',
    '000Z"',
    '"bets":[{"seat":',
    ',"spot":"main","amount":"',
    '"},{"seat":',
    '"}],"rules":"',
    '","currency":"',
    ',"status":"settled"',
    ',"paid":[{"seat":',
    ',"spot":"main","kind":"main","hand":1,"stake":"',
    '","outcome":"lose","reason":"',
    '","outcome":"win","reason":"',
    '","outcome":"push","reason":"tie',
    '","net":"',
    '","exact":"',
    '","face_down":true',
    '","engine":',
    'stand"',
    "dealer-",
    "blackjack",
    "higher",
    "lower",
    ".00",
]


def unpacking() -> str:
    # The escape encoding takes any bytes, so a damaged event is read as wrong and stops nothing.
    text = "encode(substr(e.body, 26), 'escape')"
    phrases = [*OWN, *(f"'{phrase}'" for phrase in COMMON)]
    for code, phrase in reversed(list(enumerate(phrases, start=1))):
        text = f"replace({text}, chr({code}), {phrase})"
    return f"""
        CREATE FUNCTION event_body(e tables_event, prev bytea) RETURNS bytea
        LANGUAGE sql STABLE PARALLEL SAFE
        RETURN CASE WHEN substr(e.body, 1, 1) = '\\x02' THEN convert_to({text}, 'UTF8')
            ELSE e.body END;

        CREATE VIEW trail AS
        SELECT stream, seq, kind, shift, subject, time, key, hash, event_body(
            e, (SELECT hash FROM tables_event WHERE stream = e.stream AND seq = e.seq - 1)
        ) AS body FROM tables_event e;
    """


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_translated_set_up_and_waiting_rules")]

    operations = [
        migrations.RunSQL([unpacking()]),
        migrations.AlterField("event", "body", tables.models.event.BodyField()),
        # Only the house's events are ever looked for by id.
        migrations.RunSQL("ALTER TABLE tables_event DROP CONSTRAINT tables_event_pkey"),
        migrations.AddIndex(
            "event",
            models.Index(fields=["id"], condition=models.Q(stream="house"), name="event_house_id"),
        ),
        migrations.RemoveConstraint("event", "event_key"),
        migrations.AddIndex(
            "event",
            models.Index(
                tables.models.event.KeyDigest("stream", "key"),
                condition=models.Q(key__isnull=False),
                name="event_key",
            ),
        ),
        migrations.RunSQL("ALTER INDEX event_place SET (fillfactor = 100)"),
    ]
