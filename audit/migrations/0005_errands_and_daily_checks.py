import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0004_sent_forms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Checked",
            fields=[
                ("series", models.TextField(primary_key=True, serialize=False)),
                ("new", models.BigIntegerField(default=0)),
                ("old", models.BigIntegerField(default=0)),
                ("day", models.DateField(null=True)),
                ("owed", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Errand",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("language", models.TextField()),
                ("work", models.JSONField()),
                ("asked", models.DateTimeField(auto_now_add=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("progress", models.FloatField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                ("failed", models.BooleanField(default=False)),
                ("message", models.TextField(blank=True)),
                ("content", models.BinaryField(null=True)),
                ("file_name", models.TextField(blank=True)),
                ("content_type", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="told",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="shift",
            name="maybe_due",
            field=models.BooleanField(db_default=True, default=True),
        ),
        # Django made it for LIKE, by which no round is ever looked for.
        migrations.RunSQL("DROP INDEX audit_round_id_95f00c3a_like"),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["table", "first_seq"], name="round_in_stream"),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(
                condition=models.Q(("maybe_due", True)), fields=["id"], name="shift_due"
            ),
        ),
        migrations.AddField(
            model_name="errand",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
