from django.db import migrations, models

STATEMENTS = [
    """
    UPDATE audit_shift AS shift SET reviewed = true
    WHERE EXISTS (SELECT FROM tables_event WHERE shift = shift.id AND kind = 'review')
    """,
    # A shoe with a correction is surveyed again, so that its corrections get their part.
    """
    UPDATE audit_shoe AS shoe SET is_due = true FROM audit_round AS round
    WHERE 'correction' = ANY (round.happened) AND round."table" = shoe."table"
        AND round.first_seq BETWEEN shoe.first_seq AND shoe.end_seq
    """,
]


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0011_book_payments_where_they_moved"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="corrections",
            field=models.FloatField(db_default=0),
        ),
        migrations.AddField(
            model_name="shift",
            name="not_accepted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="shift",
            name="reviewed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        *(migrations.RunSQL([statement]) for statement in STATEMENTS),
    ]
