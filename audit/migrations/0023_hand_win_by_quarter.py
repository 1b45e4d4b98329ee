from django.db import migrations, models

FILL = """
    UPDATE audit_shift SET quarters = own.quarters FROM (
        SELECT shift, jsonb_object_agg(start, won) AS quarters FROM (
            SELECT shift, floor(extract(epoch FROM began) / 900)::bigint * 900 AS start,
                sum(hand_win) AS won
            FROM audit_round GROUP BY 1, 2
        ) AS sums GROUP BY shift
    ) AS own WHERE own.shift = id"""


class Migration(migrations.Migration):
    dependencies = [("audit", "0022_totals_of_side_bets")]

    operations = [
        migrations.AddField("shift", "quarters", models.JSONField(db_default={}, default=dict)),
        migrations.RunSQL(FILL),
    ]
