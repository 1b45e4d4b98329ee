import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Cursor",
            fields=[
                ("stream", models.TextField(primary_key=True, serialize=False)),
                ("seq", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigIntegerField(primary_key=True, serialize=False, verbose_name="shift"),
                ),
                ("table", models.TextField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("closed", models.DateTimeField(null=True)),
                ("last_fact", models.BigIntegerField(null=True)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("table", models.TextField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("last_seq", models.BigIntegerField()),
                ("figures", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-shift", "-version"],
                "constraints": [
                    models.UniqueConstraint(fields=("shift", "version"), name="report_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False, verbose_name="round")),
                ("table", models.TextField()),
                ("shift", models.BigIntegerField(db_index=True)),
                ("first_seq", models.BigIntegerField()),
                ("last_seq", models.BigIntegerField()),
                ("began", models.DateTimeField(db_index=True)),
                (
                    "dealers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), default=list, size=None
                    ),
                ),
                (
                    "seats",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), default=list, size=None
                    ),
                ),
                (
                    "bets",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), default=list, size=None
                    ),
                ),
                ("status", models.TextField(default="open")),
                ("hand_win", models.BigIntegerField(default=0)),
            ],
            options={
                "ordering": ["-began"],
                "indexes": [models.Index(fields=["table", "began"], name="round_at_table")],
            },
        ),
    ]
