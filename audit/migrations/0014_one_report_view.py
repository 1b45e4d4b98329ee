from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0013_background_jobs")]

    operations = [
        migrations.DeleteModel("HouseEvent"),
        # These are downloads that wait to be fetched for a day. The reports stay.
        migrations.RunSQL(
            "DELETE FROM audit_backgroundjob WHERE work->>'type' IN ('PeriodFile', 'ShiftFile')",
            migrations.RunSQL.noop,
        ),
    ]
