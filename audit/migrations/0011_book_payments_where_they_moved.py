from django.db import migrations

ENTRY = "(convert_from(trail.body, 'UTF8')::jsonb -> 'entry')"
STATEMENTS = [
    "UPDATE audit_payment SET changed = time",
    # A marker that was repaid in cash at a table is booked there.
    f"""
    UPDATE audit_payment AS payment
    SET stream = {ENTRY} ->> 'table', seq = ({ENTRY} ->> 'event')::bigint FROM trail
    WHERE payment.kind = 'cash-repayment' AND trail.stream = 'house' AND trail.seq = payment.seq
        AND trail.kind = 'marker-step' AND {ENTRY} ->> 'table' IS NOT NULL
    """,
    # A buy-in that was entered after its shift had closed belongs to that shift's day.
    """
    UPDATE audit_payment AS payment SET time = shift.closed, gaming_day = shift.gaming_day
    FROM tables_event AS event JOIN audit_shift AS shift ON shift.id = event.shift
    WHERE event.stream = payment.stream AND event.seq = payment.seq
        AND event.kind = 'amendment' AND shift.closed < payment.time
    """,
    """
    INSERT INTO audit_duty ("table", dealer)
    SELECT DISTINCT "table", unnest(dealers) FROM audit_round
    """,
    # The job looks back from its last run. Without one it would open cases on all of history.
    """
    INSERT INTO audit_job (name, ran, succeeded, error, failures)
    SELECT 'patrons', now(), now(), '', 0 FROM tables_house
    """,
]


class Migration(migrations.Migration):
    dependencies = [("audit", "0010_cash_and_exclusions")]

    operations = [migrations.RunSQL([statement]) for statement in STATEMENTS]
