import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("salt", models.CharField(max_length=32)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Cursor",
            fields=[
                ("stream", models.TextField(primary_key=True, serialize=False)),
                ("seq", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        primary_key=True, serialize=False, verbose_name="dispute"
                    ),
                ),
                ("round", models.TextField(db_index=True, verbose_name="Round")),
                ("seat", models.PositiveSmallIntegerField(verbose_name="Seat")),
                ("amount", models.BigIntegerField()),
                ("opened", models.DateTimeField(verbose_name="Opened")),
                ("due", models.DateField(verbose_name="Due")),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("open", "open"),
                            ("settled", "settled"),
                            ("upheld", "upheld"),
                            ("rejected", "rejected"),
                        ],
                        verbose_name="Status",
                    ),
                ),
                ("unpaid", models.BigIntegerField()),
            ],
            options={
                "verbose_name": "dispute",
                "verbose_name_plural": "disputes",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("ran", models.DateTimeField()),
                ("succeeded", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigIntegerField(primary_key=True, serialize=False, verbose_name="Shift"),
                ),
                ("table", models.TextField(verbose_name="Table")),
                ("gaming_day", models.DateField(db_index=True, verbose_name="Gaming day")),
                ("opened", models.DateTimeField(verbose_name="Opened")),
                ("closed", models.DateTimeField(null=True)),
                ("last_fact", models.BigIntegerField(null=True)),
                ("has_drop", models.BooleanField(default=False)),
                ("rounds", models.PositiveIntegerField(default=0, verbose_name="Rounds")),
                ("hand_win", models.BigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "shift",
                "verbose_name_plural": "shifts",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("shift", models.BigIntegerField()),
                ("type", models.TextField()),
                ("total", models.BigIntegerField()),
                ("issued", models.DateTimeField()),
                ("status", models.TextField(db_index=True, default="waiting")),
            ],
        ),
        migrations.CreateModel(
            name="HouseEvent",
            fields=[],
            options={
                "verbose_name": "house event",
                "verbose_name_plural": "house events",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("tables.event",),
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
                ("table", models.TextField(verbose_name="Table")),
                ("gaming_day", models.DateField(db_index=True, verbose_name="Gaming day")),
                ("figures", models.JSONField()),
                ("rounds", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "ordering": ["-shift", "-version"],
                "constraints": [
                    models.UniqueConstraint(fields=("shift", "version"), name="report_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("shift", models.BigIntegerField(primary_key=True, serialize=False)),
                ("covered", models.BigIntegerField()),
                ("table", models.TextField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("drop_shifts", models.PositiveSmallIntegerField()),
                ("drop_from", models.DateField()),
                ("drop", models.BigIntegerField(null=True)),
                ("win", models.BigIntegerField(null=True)),
                ("adjustments", models.BigIntegerField()),
                ("opener_variance", models.BigIntegerField(null=True)),
                ("tray_variance", models.BigIntegerField(null=True)),
                ("drop_variance", models.BigIntegerField(null=True)),
                ("net_variance", models.BigIntegerField(null=True)),
                ("mismatches", models.PositiveIntegerField()),
                ("has_drop", models.BooleanField()),
                ("is_final", models.BooleanField()),
                (
                    "report",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="audit.report",
                    ),
                ),
            ],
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
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                (
                    "amounts",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), default=list, size=None
                    ),
                ),
                (
                    "happened",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                ("status", models.TextField(default="open")),
                ("hand_win", models.BigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
                "ordering": ["-began"],
                "indexes": [models.Index(fields=["table", "began"], name="round_at_table")],
            },
        ),
        migrations.CreateModel(
            name="Segment",
            fields=[
                ("index", models.BigIntegerField(primary_key=True, serialize=False)),
                ("stream", models.TextField()),
                ("first_seq", models.BigIntegerField()),
                ("last_seq", models.BigIntegerField()),
                ("subject", models.TextField(null=True)),
                ("part", models.PositiveIntegerField()),
                ("last_hash", models.BinaryField()),
                ("nodes", models.BinaryField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("subject__isnull", False)),
                        fields=["subject"],
                        name="segment_subject",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "last_seq"), name="segment_end")
                ],
            },
        ),
    ]
