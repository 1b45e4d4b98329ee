import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0006_patrons"),
    ]

    operations = [
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("kind", models.TextField()),
                ("who", models.TextField()),
                ("patron", models.BigIntegerField(db_index=True, null=True)),
                ("dealer", models.BigIntegerField(null=True)),
                (
                    "tables",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("pattern", models.TextField()),
                ("odds", models.BigIntegerField()),
                ("an_hour", models.BigIntegerField()),
                ("shoes", models.IntegerField()),
                ("rounds", models.IntegerField()),
                ("since", models.DateTimeField()),
                ("raised", models.DateTimeField()),
                ("closed", models.DateTimeField(db_index=True, null=True)),
                ("closed_by", models.BigIntegerField(null=True)),
                ("note", models.TextField(blank=True)),
                ("exhibit", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("first_seq", models.BigIntegerField()),
                ("end_seq", models.BigIntegerField(null=True)),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(null=True)),
                ("cards", models.BigIntegerField(default=0)),
                ("uncounted", models.TextField(blank=True)),
                ("left_out", models.JSONField(default=dict)),
                ("is_due", models.BooleanField(default=False)),
                ("followed_to", models.BigIntegerField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_due", True)), fields=["began"], name="shoe_due"
                    ),
                    models.Index(
                        condition=models.Q(("followed_to__isnull", False)),
                        fields=["table"],
                        name="shoe_last",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "first_seq"), name="shoe_at_table")
                ],
            },
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("who", models.TextField()),
                ("tally", models.JSONField(null=True)),
                ("last", models.DateTimeField()),
                ("is_stale", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_stale", True)), fields=["id"], name="watch_stale"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("who", "kind"), name="watch_of_subject")
                ],
            },
        ),
        migrations.CreateModel(
            name="ShoeClue",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "watch",
                        "shoe",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("logs", models.BinaryField()),
                ("rounds", models.IntegerField()),
                ("worth", models.BinaryField()),
                (
                    "shoe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clues",
                        to="audit.shoe",
                    ),
                ),
                (
                    "watch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clues",
                        to="audit.watch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("began", models.DateTimeField()),
                ("shift", models.BigIntegerField(db_index=True)),
                ("dealer", models.BigIntegerField(null=True)),
                ("patron", models.BigIntegerField(null=True)),
                ("rounds", models.IntegerField()),
                ("wagered", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("side", models.BigIntegerField()),
                ("adjustments", models.BigIntegerField()),
                ("edge", models.FloatField()),
                ("timing", models.FloatField()),
                ("play", models.FloatField()),
                ("variance", models.FloatField()),
                ("shared_variance", models.FloatField()),
                ("largest", models.BigIntegerField()),
                (
                    "shoe",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="audit.shoe"),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("patron__isnull", False)),
                        fields=["patron"],
                        name="share_of_patron",
                    )
                ],
            },
        ),
    ]
