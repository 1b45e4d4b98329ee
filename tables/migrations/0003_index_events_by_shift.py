from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_append_only"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="event",
            name="event_ledger",
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(
                    ("shift__isnull", False),
                    models.Q(("kind__in", ["card", "action", "round", "refusal"]), _negated=True),
                ),
                fields=["shift"],
                name="event_shift",
            ),
        ),
    ]
