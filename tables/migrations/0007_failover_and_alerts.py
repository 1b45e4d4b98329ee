import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_packed_events"),
    ]

    operations = [
        migrations.AddIndex(
            "event",
            models.Index(fields=["time"], condition=models.Q(kind="loss"), name="event_loss"),
        ),
        migrations.CreateModel(
            name="Lineage",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("origin", models.TextField()),
                ("timeline", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="policy",
            name="alert_to",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Who hears of a failed check, seal or backup, and of a failover.",
                max_length=1000,
                verbose_name="mail alerts to",
            ),
        ),
        migrations.CreateModel(
            name="SetUpDue",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
