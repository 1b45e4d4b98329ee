import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0005_errands_and_daily_checks"),
        ("tables", "0009_patrons"),
    ]

    operations = [
        migrations.CreateModel(
            name="CashCase",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("gaming_day", models.DateField(db_index=True)),
                ("direction", models.TextField()),
                ("amount", models.BigIntegerField()),
                ("closed", models.DateTimeField(db_index=True, null=True)),
                ("reference", models.TextField(blank=True)),
                (
                    "patron",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.patron",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Loan",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("issued", models.DateTimeField()),
                ("amount", models.BigIntegerField()),
                ("owed", models.BigIntegerField(db_index=True)),
                ("at_cage", models.BooleanField()),
                (
                    "patron",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.patron",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("closed", models.DateTimeField(null=True)),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("bets", models.PositiveIntegerField(default=0)),
                ("first_bets", models.BigIntegerField(default=0)),
                ("largest", models.BigIntegerField(default=0)),
                ("wagered", models.BigIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("expected", models.FloatField(default=0)),
                ("expected_on_sides", models.FloatField(default=0)),
                ("buy_ins", models.BigIntegerField(default=0)),
                ("taken_away", models.BigIntegerField(null=True)),
                (
                    "patron",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.patron",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.TextField(db_index=True)),
                ("seat", models.PositiveSmallIntegerField()),
                ("spot", models.TextField()),
                ("first_bet", models.BigIntegerField(null=True)),
                ("wagered", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("expected", models.FloatField()),
                ("expected_on_sides", models.FloatField()),
                (
                    "visit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stakes",
                        to="audit.visit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("spot", models.TextField()),
                ("excluded", models.BooleanField()),
                ("first_seq", models.BigIntegerField()),
                ("end_seq", models.BigIntegerField()),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(null=True)),
                (
                    "visit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="audit.visit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("is_named", models.BooleanField(default=False)),
                ("stream", models.TextField()),
                ("seq", models.BigIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("spot", models.TextField()),
                ("kind", models.TextField()),
                ("amount", models.BigIntegerField()),
                ("time", models.DateTimeField()),
                ("gaming_day", models.DateField(db_index=True)),
                (
                    "patron",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.patron",
                    ),
                ),
                (
                    "visit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="payments",
                        to="audit.visit",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="visit",
            index=models.Index(
                condition=models.Q(("closed", None)), fields=["table"], name="visit_open"
            ),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["table", "end_seq"], name="sitting_at_table"),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(
                condition=models.Q(("excluded", True)), fields=["ended"], name="sitting_excluded"
            ),
        ),
        migrations.AddIndex(
            model_name="payment",
            index=models.Index(fields=["stream", "time"], name="payment_at_table"),
        ),
    ]
